"""The name forms that linking joins on. The join itself is a SQL model."""
