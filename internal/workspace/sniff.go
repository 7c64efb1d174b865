package workspace

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/template/environment"
	"heat-ls/internal/workspace/settings"
)

// headSize is how much of a file is read to tell that it is foreign.
const headSize = 16 << 10

var (
	// certainKeys begin a line in Heat's files only.
	certainKeys = []string{"heat_template_version", "HeatTemplateFormatVersion", "AWSTemplateFormatVersion", environment.DefaultsKey, environment.RegistryKey}
	// telltales are words of which every Heat file holds one, even with a slip in its version key.
	telltales = []string{"heat_t", "template_version", "TemplateFormat", "FormatVersion", "OS::", "parameter_", "resource_reg", environment.EncryptedKey, environment.SinksKey}
	// earlyKeys may come long before a template's version.
	earlyKeys = []string{"description", "conditions", "parameters", "resources", "outputs", "Description", "Mappings", "Parameters", "Resources", "Outputs"}

	foreignExtensions = sync.OnceValue(func() map[string]bool {
		return setOf(strings.Fields(`.go .py .pyc .js .mjs .jsx .ts .tsx .c .h .cc .cpp .hpp .rs .java .class .jar .rb .pp .php .cs .lua .pl
			.sh .bash .ps1 .psm1 .bat .html .css .scss .xml .map .md .rst .adoc .po .ipynb .txtar .jsonl .csv .log .lock .toml .ini .tf
			.png .jpg .jpeg .gif .svg .ico .pdf .woff .woff2 .ttf .zip .gz .xz .bz2 .tar .tgz .iso .img .qcow2 .o .a .so .dll .exe
			.patch .diff .orig .rej .bak .swp .swo .tmp`))
	})
	headBuffers = sync.Pool{New: func() any { return new([headSize]byte) }}
)

// hasForeignName recognises source code, prose, binaries and editors' backups.
func hasForeignName(name string) bool {
	return foreignExtensions()[strings.ToLower(filepath.Ext(name))] || strings.HasSuffix(name, "~")
}

// sniff reports whether a regular file is worth parsing. It keeps nothing.
func sniff(path string) bool {
	name := filepath.Base(path)
	if name == settings.FileName {
		return true
	}
	if hasForeignName(name) {
		return false
	}
	buffer := headBuffers.Get().(*[headSize]byte)
	defer headBuffers.Put(buffer)
	head, err := readStart(path, buffer[:])
	if err != nil {
		return false
	}
	text := string(head)
	if len(head) == headSize && !mayBeHeat(text) && mayGoOnAsHeat(text) {
		whole, _ := readStart(path, make([]byte, maxRead))
		text = string(whole)
	}
	return mayBeHeat(text)
}

// mayBeHeat rules out nearly all foreign files without parsing them.
func mayBeHeat(text string) bool {
	if isUTF16(text) {
		text = asciiOf(text)
	} else if strings.Contains(text[:min(len(text), 64)], "\x00") {
		return false
	}
	return slices.ContainsFunc(telltales, func(word string) bool { return strings.Contains(text, word) }) ||
		hasLine(text, environment.ParametersKey) || strings.HasPrefix(firstKey(text), environment.ParametersKey)
}

// mayGoOnAsHeat reports whether a file's head is all comments, or opens as a template may.
func mayGoOnAsHeat(text string) bool {
	first := firstKey(text)
	return first == "" || slices.ContainsFunc(earlyKeys, func(key string) bool { return strings.HasPrefix(first, key) })
}

// firstKey returns the text from the first word that is not a comment.
func firstKey(text string) string {
	for {
		text = strings.TrimLeft(text, "\uFEFF \t\r\n-{\"'")
		if !strings.HasPrefix(text, "#") {
			return text
		}
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			return ""
		}
		text = text[end:]
	}
}

// hasLine reports whether a line begins with one of the keys.
func hasLine(text string, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		return strings.HasPrefix(text, key+":") || strings.Contains(text, "\n"+key+":")
	})
}

func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") ||
		len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0)
}

// asciiOf keeps enough of UTF-16 text to tell whether it is Heat's, and so
// deserves the message about its encoding.
func asciiOf(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")
}
