"""The schemas that multiply and divide: rates, prices, grouping and sharing."""
