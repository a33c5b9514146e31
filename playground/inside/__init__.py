"""The Inside screen: one living picture of the network, which can be reached into."""
