// With this, the host compiler links.
