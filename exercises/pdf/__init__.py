"""Sheets and solutions as PDF, through Typst."""
