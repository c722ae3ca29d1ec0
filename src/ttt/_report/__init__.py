"""The ways out of a result: terminal text, a spreadsheet, pages and the saved folder."""
