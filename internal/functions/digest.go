package functions

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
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

func newHash(algorithm string) hash.Hash {
	switch algorithm {
	case "md5":
		return md5.New()
	case "sha1":
		return sha1.New()
	case "sha224":
		return sha256.New224()
	case "sha256":
		return sha256.New()
	case "sha384":
		return sha512.New384()
	case "sha512":
		return sha512.New()
	case "sha512_224":
		return sha512.New512_224()
	case "sha512_256":
		return sha512.New512_256()
	case "sha3_224":
		return sha3.New224()
	case "sha3_256":
		return sha3.New256()
	case "sha3_384":
		return sha3.New384()
	case "sha3_512":
		return sha3.New512()
	default:
		return nil
	}
}

func digest() *Function {
	return &Function{
		Name: "digest", Signature: "digest: [algorithm, text]",
		Snippet: "[${1|" + strings.Join(commonAlgorithms, ",") + "|}, ${2:text}]",
		Summary: "Gives the hash of a string in hexadecimal.",
		Arguments: []Argument{
			{"algorithm", "The name of a hash function, such as sha256."},
			{"text", "The string to hash. It must hold only Latin-1 characters."},
		},
		apply: applyDigest,
	}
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
	h := newHash(name)
	if h == nil && !algorithm.IsUnknown() && !slices.Contains(otherAlgorithms, name) {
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
	if h == nil || text.IsUnknown() {
		return unknown
	}
	h.Write(latin1)
	return value.NewString(hex.EncodeToString(h.Sum(nil)))
}
