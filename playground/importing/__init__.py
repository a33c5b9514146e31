"""The Import view: how a table is read, and what each of its columns is for."""
