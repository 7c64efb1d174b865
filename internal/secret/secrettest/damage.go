package secrettest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	longWord    = regexp.MustCompile(`[A-Za-z_]{4,}`)
	colon       = regexp.MustCompile(`:( |$)`)
	punctuation = regexp.MustCompile(`["'\[\]{},]`)
	indentation = regexp.MustCompile(`^ *`)
	wholeLine   = regexp.MustCompile(`^.*$`)
	// telling lines hold the secret, or are a step on its way.
	telling = regexp.MustCompile(Secret.String() + `|hidden|NoEcho|get_param|Ref|get_attr|GetAtt|\.yaml|My::`)
)

// A slip changes one match in a line. None removes a word, since nobody could then know what is secret.
var slips = []struct {
	name   string
	where  *regexp.Regexp
	change func(b *builder, match string) string
}{
	{"colon", colon, func(b *builder, _ string) string { return pick(b.Rand, " ", "=", " = ", ":", "; ", ":: ", ":\t") }},
	{"opened", colon, func(b *builder, _ string) string { return ": " + pick(b.Rand, `"`, "'", "[", "{") }},
	{"unclosed", punctuation, func(*builder, string) string { return " " }},
	{"indented", indentation, func(b *builder, spaces string) string { return spaces + pick(b.Rand, " ", "  ", "    ", "\t", "- ") }},
	{"unindented", indentation, func(b *builder, spaces string) string {
		return pick(b.Rand, "", "\t", strings.TrimPrefix(spaces, " "), strings.TrimPrefix(spaces, "  "), strings.TrimPrefix(spaces, "    "))
	}},
	{"twice", wholeLine, func(_ *builder, line string) string { return line + "\n" + line }},
	{"broken", colon, func(*builder, string) string { return ":\n" }},
	{"misspelt", longWord, misspell},
	{"misspelt", longWord, misspell},
	{"misspelt", longWord, misspell},
}

func misspell(b *builder, word string) string {
	if Secret.MatchString(word) {
		return word
	}
	i := b.IntN(len(word) - 1)
	return word[:i] + pick(b.Rand, word[i+1:], word[i:i+1]+word[i:], word[i+1:i+2]+word[i:i+1]+word[i+2:])
}

// damage makes one slip, mostly on or just above a line that matters.
func (b *builder) damage() {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Files)), func(name string) bool { return strings.HasSuffix(name, ".txt") })
	for {
		name, slip := pick(b.Rand, names...), pick(b.Rand, slips...)
		lines := strings.Split(b.Files[name], "\n")
		i := b.IntN(len(lines) - 1)
		if !Secret.MatchString(lines[i]) && (!telling.MatchString(lines[i]) || !b.oneIn(3)) && !b.oneIn(20) {
			continue
		}
		i = max(0, i-pick(b.Rand, 0, 0, 0, 1, 2))
		if matches := slip.where.FindAllStringIndex(lines[i], -1); matches != nil {
			at := pick(b.Rand, matches...)
			lines[i] = lines[i][:at[0]] + slip.change(b, lines[i][at[0]:at[1]]) + lines[i][at[1]:]
			b.Files[name], b.Damage = strings.Join(lines, "\n"), append(b.Damage, fmt.Sprintf("%s:%d %s", name, i+1, slip.name))
			return
		}
	}
}
