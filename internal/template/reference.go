package template

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"
)

// Reference is the name of a file as the client reads it, which is as a URL.
type Reference struct {
	// URL is the name without what the client drops: space around it, a fragment, and "file:" before a path.
	URL string
	// Scheme is in lower case, and "" for a path.
	Scheme string
	// Data is what a "data:" URL holds.
	Data string
	// Fault, when set, says why no client can read it, and completes the sentence "it ...".
	Fault string
}

// Schemes are those that the client can open.
var Schemes = []string{"data", "file", "ftp", "http", "https"}

var (
	// A single letter is left to be a drive's name.
	schemePrefix = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]+:`)
	lineBreaks   = strings.NewReplacer("\t", "", "\r", "", "\n", "")
	notBase64    = regexp.MustCompile(`[^A-Za-z0-9+/=]`)
)

// ParseReference reads the argument of get_file, a type that names a file, or a registry's target.
func ParseReference(text string) Reference {
	text, _, _ = strings.Cut(strings.TrimSpace(lineBreaks.Replace(text)), "#")
	r := Reference{URL: strings.TrimSuffix(text, "?")}
	rest := r.URL
	if strings.Contains(rest, ":") {
		prefix := schemePrefix.FindString(rest)
		r.Scheme, rest = strings.ToLower(strings.TrimSuffix(prefix, ":")), rest[len(prefix):]
	}
	switch r.Scheme {
	case "data":
		r.Data, r.Fault = decodeData(text[len("data:"):])
	case "ftp", "http", "https":
		if !strings.HasPrefix(rest, "//") {
			r.Fault = `lacks the "//" before a host`
		}
	case "", "file":
		if r.Scheme, r.URL = "", rest; strings.HasPrefix(rest, "//") {
			r.Scheme, r.URL = "file", "file:"+rest
		}
		if strings.HasSuffix(rest, "/") || strings.HasSuffix(rest, "/.") {
			r.Fault = "ends as the name of a folder does"
		}
	default:
		r.Fault = "starts with a scheme that the client cannot open"
	}
	return r
}

func decodeData(text string) (data, fault string) {
	kind, data, found := strings.Cut(text, ",")
	if !found {
		return "", "needs a comma before its data"
	}
	if data = Unescape(data); !strings.HasSuffix(kind, ";base64") {
		return data, ""
	}
	data = notBase64.ReplaceAllString(data, "")
	letters := strings.TrimRight(data, "=")
	decoded, err := base64.RawStdEncoding.DecodeString(letters)
	if err != nil || len(data) < (len(letters)+3)/4*4 {
		return "", "holds data that is not base64"
	}
	return string(decoded), ""
}

var escape = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)

// Unescape undoes a URL's percent escapes, and keeps any other percent sign.
func Unescape(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(escaped string) string {
		plain, _ := url.PathUnescape(escaped)
		return plain
	})
}

// EscaperLike escapes what a URL would misread, since the client opens every file
// by one. Spaces are escaped only where an old reference does that.
func EscaperLike(old string) func(string) string {
	pairs := []string{"%", "%25", "#", "%23", "?", "%3F"}
	if strings.Contains(old, "%20") {
		pairs = append(pairs, " ", "%20")
	}
	return strings.NewReplacer(pairs...).Replace
}
