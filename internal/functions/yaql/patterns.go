package yaql

type pattern struct{}

func (t *tables) addPatterns() {
	for _, name := range []string{"regex", "escapeRegex"} {
		t.functions[name] = nil
	}
	for _, name := range []string{"matches", "search", "searchAll"} {
		t.methods[name] = nil
	}
}
