"""This package reads spreadsheets: CSV files and Excel workbooks."""
