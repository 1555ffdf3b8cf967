"""The integer program of one option, its engines, and the support graph it yields."""
