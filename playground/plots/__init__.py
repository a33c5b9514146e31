"""The plots, one file each, on one shared base."""
