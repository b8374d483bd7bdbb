"""The porting kit: our adapter, and the runner that holds any adapter to the cases."""
