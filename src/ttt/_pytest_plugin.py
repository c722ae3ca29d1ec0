"""The plugin's old place, for environments that were installed before it moved."""

from _ttt_pytest import pytest_addoption, pytest_configure

__all__ = ["pytest_addoption", "pytest_configure"]
