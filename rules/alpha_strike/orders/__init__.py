"""Each Alpha Strike order, beside the call to the resolver that carries it out."""
