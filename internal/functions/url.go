package functions

import (
	"net/url"
	"slices"
	"strings"

	"heat-ls/internal/value"
)

const maxPort = 65535

var urlKeys = []string{"scheme", "username", "password", "host", "port", "path", "query", "fragment"}

// schemesWithHost are those after which Python writes // even when there is no host.
var schemesWithHost = []string{
	"file", "ftp", "git", "git+ssh", "gopher", "http", "https", "imap", "mms", "nfs", "nntp", "prospero",
	"rsync", "rtsp", "rtspu", "sftp", "shttp", "snews", "svn", "svn+ssh", "telnet", "wais", "ws", "wss",
}

var makeURL = &Function{
	Name: "make_url", Signature: "make_url: {" + strings.Join(urlKeys, "?, ") + "?}",
	Snippet: "{scheme: ${1:https}, host: ${2:host}, path: ${3:/}}",
	Summary: "Builds a URL from its parts, and escapes them.",
	Arguments: []Argument{
		{"scheme", "The scheme, without a colon."},
		{"username", "The user's name."},
		{"password", "The user's password."},
		{"host", "A host name or an address. An IPv6 address gets its brackets."},
		{"port", "A number from 1 to 65535."},
		{"path", "The path."},
		{"query", "A map of query parameters."},
		{"fragment", "What follows the #."},
	},
	Keys: urlKeys,
	shape: func(c *call, arg *Expr) {
		c.stage = Checking
		c.writtenMap(arg, true)
		for _, key := range urlKeys {
			if part := arg.Key(key); part != nil && arg.isMap() {
				checkURLPart(c, key, sketch(part))
			}
		}
	},
	apply: applyMakeURL,
}

func checkURLPart(c *call, key string, part value.Value) {
	switch key {
	case "query":
		c.need(part, value.Map, "a map as its query")
	case "port":
		const what = "a port from 1 to 65535"
		if !c.need(part, integerLike, what) || part.IsUnknown() {
			return
		}
		if port, ok := value.ToInteger(part); !ok || port.Float() < 1 || port.Float() > maxPort {
			c.fail(c.about(part, "needs %s, not %s", what, describe(part)))
		}
	default:
		c.need(part, value.String, "a string as its "+key)
	}
}

func applyMakeURL(c *call, arg value.Value) value.Value {
	for key, part := range arg.Entries() {
		checkURLPart(c, key, part)
	}
	text := func(key string) string { return arg.Field(key).Str() }
	scheme := arg.Field("scheme")
	if strings.Contains(scheme.Str(), ":") {
		c.fail(c.about(scheme, "needs a scheme without a colon, not %s", scheme))
	}
	if c.failed || !arg.Known() || !c.within(sizeLimit, arg.Size()) {
		return value.NewUnknown(value.String)
	}
	host, result := authority(arg), quote(text("path"), "/")
	if host != "" || slices.Contains(schemesWithHost, scheme.Str()) && !strings.HasPrefix(result, "//") {
		if result != "" && result[0] != '/' {
			result = "/" + result
		}
		result = "//" + host + result
	}
	if scheme.Str() != "" {
		result = scheme.Str() + ":" + result
	}
	result += prefixed("?", queryText(arg.Field("query"))) + prefixed("#", quote(text("fragment"), "/"))
	return value.NewString(result)
}

func authority(arg value.Value) string {
	result := quote(arg.Field("username").Str(), "") + prefixed(":", quote(arg.Field("password").Str(), ""))
	if result != "" {
		result += "@"
	}
	host := arg.Field("host").Str()
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		host = host[1 : len(host)-1]
	}
	if host = quote(host, ":"); strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	return result + host + prefixed(":", InsertedText(arg.Field("port")))
}

func queryText(query value.Value) string {
	pairs := make([]string, 0, query.Len())
	for key, v := range query.Entries() {
		text, _ := value.Text(v)
		pairs = append(pairs, url.QueryEscape(key)+"="+url.QueryEscape(text))
	}
	return strings.ReplaceAll(strings.Join(pairs, "&"), "%2F", "/")
}

// quote percent-encodes all but the unreserved characters and safe, which is one character or none.
func quote(text, safe string) string {
	quoted := strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	return strings.ReplaceAll(quoted, url.QueryEscape(safe), safe)
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
