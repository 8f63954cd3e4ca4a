"""Prices, the ledger of what each attempt cost, and the budgets that cap it. See docs/spending.md."""
