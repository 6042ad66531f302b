// The vendors' runtime headers. The compiler has their device side already, and what it lacks is added on demand.
