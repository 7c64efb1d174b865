package shell

import (
	"strings"
	"testing"

	"heat-ls/internal/userdata/standin"
)

// In the scripts, ‸ stands before the fault and ? for an unknown value.
func prepare(script string) (text string, at int) {
	text = strings.ReplaceAll(script, "?", standin.Word)
	return strings.Replace(text, "‸", "", 1), strings.Index(text, "‸")
}

func TestFaults(t *testing.T) {
	for script, want := range map[string]string{
		"a\n‸if b; then\n c fi\n":                       `"if" is never closed with "fi"`,
		"‸if [ a ] then\n b\n":                          `lacks its "then"`,
		"‸for a in b; do\n c\n":                         `"done"`,
		"a\r\n‸fi\r\n":                                  `belongs to no "if"`,
		"echo ‸\"a\necho \"b\"\necho \"c (d)\"\n":       "quote is never closed",
		"echo it‸'s\n":                                  "quote is never closed",
		"a=‸$(b\n":                                      `"$(" is never closed`,
		"a=‸$((1+2)\n":                                  `"$((" is never closed`,
		"cat ‸<<END\n a\n END\n":                        "here-document",
		"if a; then\n cat ‸<<'E' >b\n E\nfi\n":          "here-document",
		"echo f‸(x)\n":                                  `a bare "("`,
		"echo <a‸>\n":                                   "no file",
		"echo ${a‸.b}\n":                                `"${...}"`,
		"if a; ‸then\nfi\n":                             "no command",
		"p[a.b]=1\nn=$((cd a; ls) | wc)\n‸done\n":       "no loop",
		"?\n‸if a; then\n b ?\n":                        `"fi"`,
		"[ -f a ] || exit 1\nif a; then exit; fi\n‸}\n": "closes nothing",
	} {
		text, at := prepare(script)
		if f := Parse(text).Fault; f == nil || f.Span.Start != at || !strings.Contains(f.Message, want) {
			t.Errorf("%q: got %+v, want %s at %d", script, f, want, at)
		}
	}
}

func TestBashAccepts(t *testing.T) {
	for _, script := range []string{
		"n=$((cd a; ls) | wc)", "((cd a; ls) || true)", "p[a.b]=1; echo ${p[a b]}", "declare -A p=([a.b]=1 [c d]=2)",
		"exit 0\n) '", "exit\n\xff\x00", "if a; then exit; else exit 1; fi\n)", "exec python3 -x $0\nprint(1)",
		"a=$(cat <<E\nb\nE)\n", "cat <<$E\na\n$E\n", "! ! true", "echo ${a~~}", "ls !(a)", "cat <<'E'\n${a.b}\nE",
		"cat <<E\r\na\r\nE\r\n", "if a; then\n b\n?\n", "?\nfi\n", "[[ a ? b ]]", "cat <<E\nE\n", "cat <<-E\n\tE", "",
	} {
		text, _ := prepare(script)
		if f := Parse(text).Fault; f != nil {
			t.Errorf("%q: %+v", script, f)
		}
	}
}

func TestBashisms(t *testing.T) {
	for _, script := range []string{"a\nb=‸(c d)\n", "‸[[ a ]]\n", "cat ‸<<<a\n", "a() { b; }\n[ a = b ]\n"} {
		text, at := prepare(script)
		if f := Parse(text).Bashism; (f != nil) != (at >= 0) || f != nil && f.Span.Start != at {
			t.Errorf("%q: got %+v, want it at %d", script, f, at)
		}
	}
}

func TestBareWords(t *testing.T) {
	for script, want := range map[string]bool{
		"for a in ‸[1, 2]; do b; done": true, "a=‸[1]": true, "a=(‸x)": true, `b "$(c ‸x)"`: true,
		"a '‸x'": false, `a "‸x"`: false, "cat <<E\n‸x\nE\n": false, "a # ‸x": false,
	} {
		if text, at := prepare(script); Parse(text).IsBare(at) != want {
			t.Errorf("%q: want %v", script, want)
		}
	}
}

func TestCommands(t *testing.T) {
	text, at := prepare("f() { a; }\nif b; then ‸c '{\"x\": '\"\\\"y\\\"}\" \"$z\"; fi")
	script := Parse(text)
	c, _ := script.CommandAt(at)
	if len(c.Words) != 3 || !c.Once || c.Words[1].Text != `{"x": "y"}` || c.Words[2].Literal || script.Commands[0].Once {
		t.Errorf("got %+v", script.Commands)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("if a; then\n p[a.b]=$((1+2)\ncat <<E\n\"\n E\n")
	f.Fuzz(func(t *testing.T, text string) {
		script := parse(text)
		for _, fault := range []*Fault{script.Fault, script.Bashism} {
			if fault != nil && (fault.Span.Start < 0 || fault.Span.Start > fault.Span.End || fault.Span.End > len(text)) {
				t.Errorf("%+v is outside the text", fault)
			}
		}
	})
}
