package functions

import (
	"cmp"
	"maps"
	"sync"
)

// Language is the functions of one template version.
type Language struct {
	// Values are called in a value, and Conditions in a condition.
	Values, Conditions Table

	// later are the newer versions of the same dialect, oldest first.
	later []version
}

// The versions that changed a function.
const (
	icehouse = "2013-05-23"
	juno     = "2014-10-16"
	kilo     = "2015-04-30"
	liberty  = "2015-10-15"
	mitaka   = "2016-04-08"
	newton   = "2016-10-14"
	ocata    = "2017-02-24"
	pike     = "2017-09-01"
	wallaby  = "2021-04-16"

	awsVersion = "2010-09-09"
)

type version struct {
	date     string
	language *Language
}

// hotVersions lists the languages of HOT, oldest first. Each builds on the one before.
var hotVersions = sync.OnceValue(func() []version {
	var versions []version
	values, conditions := Table{}, Table{}
	release := func(date string, changed ...*Function) {
		values.bind(changed...)
		versions = append(versions, version{date, &Language{Values: maps.Clone(values), Conditions: maps.Clone(conditions)}})
	}
	release(icehouse, getParam, getResource, getAttr(icehouse), getFile, listJoin(icehouse), strReplace(icehouse),
		resourceFacade, ref(), getAZs, selectItem, cfnJoin, cfnSplit, cfnReplace(), base64, memberListToMap, cfnFacade)
	release(juno, ref().removed("get_param or get_resource"), getAZs.removed(""), cfnJoin.removed("list_join"),
		cfnSplit.removed("str_split"), cfnReplace().removed("str_replace"), base64.removed("its argument alone"),
		memberListToMap.removed(""), cfnFacade.removed("resource_facade"))
	release(kilo, repeat(kilo), digest)
	release(liberty, getAttr(liberty), listJoin(liberty), strReplace(liberty), strSplit,
		selectItem.removed("a path in get_param or get_attr"))
	release(mitaka, mapMerge)
	conditions.bind(getParam, equals, not, and, or)
	release(newton, choice(newton), mapReplace, yaqlQuery, repeat(newton))
	release(ocata, filter, strReplaceStrict)
	conditions.bind(yaqlQuery, contains)
	release(pike, makeURL, listConcat, listConcatUnique(), contains, strReplaceVeryStrict(), repeat(pike))
	release(wallaby, choice(wallaby))
	for i, v := range versions {
		v.language.later = versions[i+1:]
	}
	return versions
})

// HOT returns the shared language of the HOT version with that date.
func HOT(date string) *Language {
	versions := hotVersions()
	language := versions[0].language
	for _, v := range versions {
		if v.date <= date {
			language = v.language
		}
	}
	return language
}

// FirstHOT returns the date of the first HOT version that has the function, or "".
func FirstHOT(name string, inCondition bool) string { return first(hotVersions(), name, inCondition) }

func first(versions []version, name string, inCondition bool) string {
	for _, v := range versions {
		if v.language.table(inCondition).Offers(name) {
			return v.date
		}
	}
	return ""
}

var heatCFN = sync.OnceValue(func() *Language {
	return &Language{Values: NewTable(ref(), cfnGetAtt(), findInMap, getAZs, selectItem, cfnJoin, cfnSplit,
		cfnReplace(), base64, memberListToMap, cfnFacade)}
})

var awsCFN = sync.OnceValue(func() *Language {
	values := maps.Clone(heatCFN().Values)
	values.bind(choice(newton).Renamed("Fn::If"))
	return &Language{Values: values, Conditions: NewTable(parameterRef, findInMap, cfnNot(),
		equals.Renamed("Fn::Equals"), and.Renamed("Fn::And"), or.Renamed("Fn::Or"))}
})

// CFN returns the shared language of the CloudFormation version with that date.
func CFN(date string) *Language {
	if date == awsVersion {
		return awsCFN()
	}
	return heatCFN()
}

func (l *Language) table(inCondition bool) Table {
	if inCondition {
		return l.Conditions
	}
	return l.Values
}

// laterInConditions returns the later version whose conditions can call name, or "".
func (l *Language) laterInConditions(name string) string {
	if l.Conditions.Offers(name) {
		return ""
	}
	return first(l.later, name, true)
}

// Lookup finds a function among those of values, or else of conditions. It may give nil.
func (l *Language) Lookup(name string) *Function { return cmp.Or(l.Values[name], l.Conditions[name]) }
