"""Training projects: one run, or an experiment of many."""
