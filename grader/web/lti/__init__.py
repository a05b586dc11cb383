"""LTI 1.3: registration, launches, deep linking, and scores passed back."""
