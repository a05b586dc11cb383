"""The rule that nobody answers for marks on data whose key they could have seen."""
