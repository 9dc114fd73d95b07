"""General numerical methods: sums, sorting, quantiles, random draws and the logistic fit."""
