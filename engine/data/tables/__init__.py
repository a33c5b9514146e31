"""Reading tables as people really save them.

    file -> formats.py -> layout.py -> reader.py -> Table, the cells as written (cells.py)
    Table and a person's corrections -> columns.py, roles.py -> RawData (source.py)

Only the first line touches the file, so correcting a column costs no second reading.
"""
