package services

import (
	"encoding/binary"
	"math"
	"net/netip"

	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

// addressOf and prefixOf give the zero value for anything but such a text.
func addressOf(v value.Value) netip.Addr {
	if !v.Is(value.String) {
		return netip.Addr{}
	}
	address, _ := netip.ParseAddr(v.Str())
	return address
}

func prefixOf(v value.Value) netip.Prefix {
	if !v.Is(value.String) {
		return netip.Prefix{}
	}
	prefix, _ := netip.ParsePrefix(v.Str())
	return prefix
}

// version is 4 or 6, or 0 for the zero address.
func version(address netip.Addr) int {
	switch {
	case address.Is4():
		return 4
	case address.Is6():
		return 6
	}
	return 0
}

// versionOf is that of an address or a prefix, or else 0.
func versionOf(v value.Value) int { return max(version(addressOf(v)), version(prefixOf(v).Addr())) }

func lastOf(prefix netip.Prefix) netip.Addr {
	bytes := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit < 8*len(bytes); bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes)
	return last
}

// isEdge reports whether an address is an IPv4 prefix's own, or its broadcast address.
func isEdge(prefix netip.Prefix, address netip.Addr) bool {
	return address.Is4() && (address == prefix.Addr() || address == lastOf(prefix))
}

// hasHostBits reports whether v is a prefix that is not written with its first address.
func hasHostBits(v value.Value) bool { return prefixOf(v) != prefixOf(v).Masked() }

// size counts the addresses of an IPv4 span.
func (s span) size() int64 {
	if !s.first.Is4() || !s.last.Is4() {
		return math.MaxUint32
	}
	return int64(binary.BigEndian.Uint32(s.last.AsSlice())) - int64(binary.BigEndian.Uint32(s.first.AsSlice())) + 1
}

// identityOfAddress is the same for all spellings of one address.
func identityOfAddress(f field) uint64 {
	if address := addressOf(f.Value); address.IsValid() {
		return identityOfText(address.String())
	}
	return identity(f)
}

// shown gives an address that follows from a value, and so is as secret as that.
func shown(address netip.Addr, from field) diag.Detail {
	return diag.Detail{Of: from.Value, Shown: address.String(), Instead: "<hidden>"}
}
