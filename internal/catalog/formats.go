package catalog

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Format is a form of text that a type checks by itself.
type Format struct {
	// Description completes "must be".
	Description string
	Accepts     func(string) bool
}

var (
	looseAddress  = &Format{"an IP address", isLooseAddress}
	paddedBase64  = &Format{"padded base64", isBase64}
	subscriber    = &Format{"an http, https, mailto, trust+http or trust+https address", matching(`^((trust\+)?https?|mailto)(:|$)`)}
	restartPolicy = &Format{"no, always, unless-stopped, on-failure or on-failure:COUNT", matching(`^(no|always|unless-stopped|on-failure(:[^:]*)?)$`)}
	webAddress    = &Format{"an http or https address", matching(`(?i)^[\x00- ]*https?://[^/?#]`)}
	mailAddress   = &Format{"a mail address", matching(`^\S+@\S+\n?$`)}
	jobBinaryURL  = &Format{"swift://PATH or internal-db://UUID", matching(`^swift://|^internal-db://(urn:|uuid:|[{}-])*([[:xdigit:]]-*){32}[{}]*$`)}
)

func matching(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func(text string) bool { return compiled().MatchString(text) }
}

// isLooseAddress accepts IPv6, and whatever C's inet_aton does: one to four
// numbers in any base, of which the last fills the remaining bytes.
func isLooseAddress(text string) bool {
	if _, err := netip.ParseAddr(text); err == nil {
		return true
	}
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		text = text[:end]
	}
	parts := strings.Split(text, ".")
	if len(parts) > 4 {
		return false
	}
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		if _, err := strconv.ParseUint(part, 0, bits); err != nil {
			return false
		}
	}
	return true
}

// isBase64 follows Python's lenient decoder, which skips foreign ASCII
// characters and stops at the first complete padding.
func isBase64(text string) bool {
	if slices.ContainsFunc([]byte(text), func(b byte) bool { return b > unicode.MaxASCII }) {
		return false
	}
	digits, pads := 0, 0
	for _, r := range text {
		switch {
		case r == '=' && digits >= 2:
			if pads++; digits+pads >= 4 {
				return true
			}
		case r == '+' || r == '/' || unicode.IsLetter(r) || unicode.IsDigit(r):
			digits, pads = (digits+1)%4, 0
		}
	}
	return digits == 0
}
