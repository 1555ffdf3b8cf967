"""Each theme has its own tables and wordings, and asks every category of question."""

from . import harbor, kitchen, minerals, music, school, wildlife

THEMES = (wildlife.THEME, harbor.THEME, school.THEME, kitchen.THEME, minerals.THEME, music.THEME)
