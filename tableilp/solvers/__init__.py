"""TableILP, IR, PMI and their ensemble, which all return one result type."""
