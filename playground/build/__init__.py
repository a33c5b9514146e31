"""The Build screen: the editor, the settings and the live plots."""
