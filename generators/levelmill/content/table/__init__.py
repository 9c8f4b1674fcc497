"""Reads tables as people save them: CSV, TSV or .xlsx, into typed rows."""
