"""The record, which is only added to, and the warehouse that is derived from it."""
