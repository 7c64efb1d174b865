package describe

import "heat-ls/internal/userdata/cloudconfig"

// cloudKey describes the key of that name among some of a cloud-config, if there is one.
func cloudKey(keys []cloudconfig.Key, name string) Description {
	for _, key := range keys {
		if key.Name != name {
			continue
		}
		d := Heading(name, words(key.Type), words("cloud-config")).Prose(key.Summary)
		if key.Successor != "" {
			d = d.Paragraph(Sentence(Strong("Deprecated:"), words("use"), Code(key.Successor)))
		}
		return d
	}
	return nil
}
