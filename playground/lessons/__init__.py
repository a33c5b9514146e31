"""The lesson panel, and what runs its experiments in the real window."""
