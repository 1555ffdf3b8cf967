"""Open questions and definitions, answered from the tables with no options given."""
