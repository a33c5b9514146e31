"""The findings benchmark."""
