"""Tests that run the real binary against the stand-in."""
