package value

import (
	"net/netip"
	"slices"
	"strings"

	"heat-ls/internal/syntax"
)

const (
	decimalDigits = "0123456789"
	hexDigits     = decimalDigits + "abcdefABCDEF"

	maxDNSName  = 255
	maxDNSLabel = 63
	// maxRelativeDNSName leaves room for the shortest domain.
	maxRelativeDNSName = maxDNSName - 3
)

func isIPAddress(text string) Answer {
	address, err := netip.ParseAddr(text)
	return AnswerOf(err == nil && address.Zone() == "")
}

func isCIDR(text string) Answer {
	if _, err := netip.ParsePrefix(text); err == nil {
		return Yes
	}
	// Only IPv4 has to be in its usual form: IPv6 may have a mask, or any spelling of a length.
	address, suffix, _ := strings.Cut(text, "/")
	if !strings.Contains(address, ":") || isIPAddress(address) == No || strings.ContainsFunc(suffix, syntax.IsPythonSpace) {
		return No
	}
	if length, ok := ParseInt(suffix); ok {
		return AnswerOf(length.Float() >= 0 && length.Float() <= 128)
	}
	mask, err := netip.ParseAddr(suffix)
	return AnswerOf(err == nil && mask.Is6() && mask.Zone() == "" && isContiguous(mask))
}

// isContiguous reports whether the bits of mask change at most once.
func isContiguous(mask netip.Addr) bool {
	bytes, changes := mask.As16(), 0
	bit := func(i int) byte { return bytes[i/8] >> (7 - i%8) & 1 }
	for i := 1; i < mask.BitLen(); i++ {
		changes += int(bit(i) ^ bit(i-1))
	}
	return changes <= 1
}

func isIPOrCIDR(text string) Answer { return isIPAddress(text).Or(isCIDR(text)) }

func isMACAddress(text string) Answer {
	text = strings.TrimSuffix(text, "\n") // Python's $ allows it
	for _, form := range []struct {
		separators          string
		groups, least, most int
	}{{":-", 6, 1, 2}, {":-.", 3, 1, 4}, {":-", 2, 5, 6}, {":", 1, 11, 12}} {
		malformed := func(group string) bool { return !onlyOf(group, hexDigits, form.least, form.most) }
		for _, separator := range form.separators {
			if groups := strings.Split(text, string(separator)); len(groups) == form.groups && !slices.ContainsFunc(groups, malformed) {
				return Yes
			}
		}
	}
	return No
}

func isDNSName(text string) Answer {
	name, absolute := strings.CutSuffix(text, ".")
	if len(name) > maxDNSName {
		return No
	}
	labels := strings.Split(name, ".")
	for i, label := range labels {
		if strings.HasPrefix(label, "-") || strings.HasSuffix(label, "-") {
			return No
		}
		label = strings.TrimSuffix(label, "\n") // Python's $ allows it
		isTopLevel := absolute && i > 0 && i == len(labels)-1
		if !onlyOf(label, "abcdefghijklmnopqrstuvwxyz-"+decimalDigits, 1, maxDNSLabel) ||
			isTopLevel && onlyOf(label, decimalDigits, 1, maxDNSLabel) {
			return No
		}
	}
	return Yes
}

func isRelativeDNSName(text string) Answer {
	return AnswerOf(!strings.HasSuffix(text, ".") && len(text) <= maxRelativeDNSName).And(isDNSName(text))
}

func isDNSDomain(text string) Answer {
	return AnswerOf(strings.HasSuffix(text, ".")).And(isDNSName(text))
}
