package functions

import (
	"crypto"
	_ "crypto/md5" // each registers its hashes
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha3"
	_ "crypto/sha512"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"heat-ls/internal/value"
)

// commonAlgorithms are those that messages offer.
var commonAlgorithms = []string{"sha256", "sha512", "sha384", "sha224", "sha1", "md5"}

// otherAlgorithms are those that a server may have and that are not computed here.
var otherAlgorithms = []string{
	"blake2b", "blake2s", "blake2b512", "blake2s256", "md4", "md5-sha1", "mdc2", "ripemd160", "sm3", "whirlpool",
	"sha3-224", "sha3-256", "sha3-384", "sha3-512", "sha512-224", "sha512-256",
}

// hashes are the algorithms that are computed here.
var hashes = map[string]crypto.Hash{
	"md5": crypto.MD5, "sha1": crypto.SHA1,
	"sha224": crypto.SHA224, "sha256": crypto.SHA256, "sha384": crypto.SHA384, "sha512": crypto.SHA512,
	"sha512_224": crypto.SHA512_224, "sha512_256": crypto.SHA512_256,
	"sha3_224": crypto.SHA3_224, "sha3_256": crypto.SHA3_256, "sha3_384": crypto.SHA3_384, "sha3_512": crypto.SHA3_512,
}

var digest = &Function{
	Name: "digest", Signature: "digest: [algorithm, text]",
	Snippet: "[${1|" + strings.Join(commonAlgorithms, ",") + "|}, ${2:text}]",
	Summary: "Gives the hash of a string in hexadecimal.",
	Arguments: []Argument{
		{"algorithm", "The name of a hash function, such as sha256."},
		{"text", "The string to hash. It must hold only Latin-1 characters."},
	},
	apply: applyDigest,
}

func applyDigest(c *call, arg value.Value) value.Value {
	unknown := value.NewUnknown(value.String)
	if !c.needLength(arg, 2, 2) || arg.IsUnknown() {
		return unknown
	}
	algorithm, text := arg.Index(0), arg.Index(1)
	if !c.need(algorithm, value.String, "an algorithm's name") || !c.need(text, value.String, "a string to hash") {
		return unknown
	}
	name := strings.ToLower(algorithm.Str())
	if strings.HasPrefix(name, "sha3_") { // only Python knows these spellings, and it minds the case
		name = algorithm.Str()
	}
	chosen, computed := hashes[name]
	if !computed && !algorithm.IsUnknown() && !slices.Contains(otherAlgorithms, name) {
		return c.fail(suggesting(c.about(algorithm, "has no algorithm %s", algorithm), algorithm, commonAlgorithms))
	}
	latin1 := make([]byte, 0, len(text.Str()))
	for _, r := range text.Str() {
		if r > unicode.MaxLatin1 {
			character := value.NewString(string(r)).Like(text)
			return c.fail(c.about(text, "hashes only Latin-1 text, which has no %s", character))
		}
		latin1 = append(latin1, byte(r))
	}
	if !computed || text.IsUnknown() {
		return unknown
	}
	h := chosen.New()
	h.Write(latin1)
	return value.NewString(hex.EncodeToString(h.Sum(nil)))
}
