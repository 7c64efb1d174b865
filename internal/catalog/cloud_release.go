package catalog

import "heat-ls/internal/lists"

// EveryTypeName returns the sorted names of the types of all built-in releases.
func EveryTypeName() []string {
	var names []string
	for age := range releases {
		names = append(names, builtIn(age).TypeNames()...)
	}
	return lists.SortedSet(names)
}

// NearestRelease names the built-in release that differs least from the cloud,
// and the newest of several that do. The API does not say which one it runs.
func (c *Cloud) NearestRelease() string {
	best, fewest := 0, c.differences(builtIn(0))
	for age := range releases {
		if count := c.differences(builtIn(age)); count <= fewest {
			best, fewest = age, count
		}
	}
	return releases[best].name
}

func (c *Cloud) differences(release *Catalog) int {
	count := 0
	add := func(differs bool) {
		if differs {
			count++
		}
	}
	for name, absence := range c.Unlisted {
		t := release.Type(name)
		add(absence != Withheld && absence != expectedAbsence(t))
	}
	for name, described := range c.Types {
		t := release.Type(name)
		if t == nil || t.Support.Status == Hidden {
			count++
			continue
		}
		add(Support{Status: described.Support.Status}.normal().Status != t.Support.Status)
		for key := range described.Properties {
			add(t.Properties[key] == nil)
		}
		for key, schema := range t.Properties {
			_, listed := described.Properties[key]
			add(listed == schema.unlisted())
		}
	}
	return count
}

// expectedAbsence is the reason that a release would give for not describing t.
func expectedAbsence(t *Type) Absence {
	switch {
	case t == nil:
		return Missing
	case t.Support.Status == Hidden:
		return Concealed
	default:
		return NoService
	}
}
