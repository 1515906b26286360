"""Which splits keep the rules, and how to find one."""
