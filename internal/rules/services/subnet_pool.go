package services

import (
	"math"

	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// poolVersion is that of a subnet pool's first prefix, or 0.
func poolVersion(pool *stack.Node) int {
	for _, prefix := range property.At(pool, "prefixes", "*") {
		return versionOf(prefix.Value)
	}
	return 0
}

func (c *checker) checkSubnetPools() {
	for _, n := range c.OfType(subnetPoolType) {
		want := poolVersion(n)
		for _, prefix := range property.At(n, "prefixes", "*") {
			if v := versionOf(prefix.Value); v != 0 && want != 0 && v != want {
				c.Refuse(codeSubnet, prefix, "a subnet pool cannot mix IPv4 and IPv6")
			}
		}
	}
	for _, s := range c.ownSubnets {
		if pool := s.get("subnetpool").Target(subnetPoolType); pool != nil {
			c.checkPrefixLength(s, pool)
		}
	}
}

func (c *checker) checkPrefixLength(s *subnet, pool *stack.Node) {
	asked, least, most := s.get("prefixlen"), property.Of(pool, "min_prefixlen"), property.Of(pool, "max_prefixlen")
	switch {
	case asked.IsUnset():
	case !asked.Is(value.Int):
		return
	case exceeds(least, asked):
		c.Refuse(codeSubnet, asked, "the pool's min_prefixlen is %v", least.Value).With(least, "the minimum")
		return
	case exceeds(asked, most):
		c.Refuse(codeSubnet, asked, "the pool's max_prefixlen is %v", most.Value).With(most, "the maximum")
		return
	}
	length := value.NewInt(map[int]int64{4: 8, 6: 64}[poolVersion(pool)])
	for _, given := range []field{least, property.Of(pool, "default_prefixlen"), asked} {
		if !given.IsUnset() {
			length = given.Value
		}
	}
	// Neutron joins neighbouring prefixes, so only their sum is sure to bound a subnet.
	prefixes, room := property.Of(pool, "prefixes"), 0.0
	for _, item := range prefixes.List() {
		room += math.Ldexp(1, -prefixOf(item.Value).Bits())
	}
	if length.Is(value.Int) && length.Float() > 0 && prefixes.Known() && room < math.Ldexp(1, -int(length.Float())) {
		if asked.IsUnset() {
			asked = s.get("subnetpool")
		}
		c.Refuse(codeSubnet, asked, "the pool has no room for a prefix of length %v", length).Advise("set a longer prefixlen").With(prefixes, "the pool's prefixes")
	}
}
