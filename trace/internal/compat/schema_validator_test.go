package compat_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/tracemark/tracemark/trace/report"
)

// sketch is a schema that is easy to edit: the JSON of each keyword, with "%s" for each of its subschemas.
type sketch []*keywordSketch

type keywordSketch struct {
	text     string
	children []*sketch
}

func keywordTexts() []string {
	return []string{
		`"type": "string"`, `"type": "null"`, `"type": ["string", "null"]`, `"type": "integer"`, `"type": "number"`,
		`"type": "object"`, `"type": "array"`, `"nullable": true`, `"enum": ["a"]`, `"enum": ["a", null]`,
		`"enum": ["a", "bb", 1]`, `"const": null`, `"const": "a"`, `"maxLength": 1`, `"minimum": 2`,
		`"required": ["a"]`,
		`"additionalProperties": false`, `"unevaluatedProperties": false`, `"$ref": "#/components/schemas/Text"`,
		`"anyOf": [%s, %s]`, `"anyOf": [%s, {"type": "null"}]`, `"oneOf": [%s, %s]`, `"oneOf": [%s, {"type": "null"}]`,
		`"oneOf": [%s, %s, %s]`, `"allOf": [%s, %s]`, `"not": %s`, `"items": %s`, `"properties": {"a": %s}`,
		`"properties": {"a": %s, "b": %s}`, `"patternProperties": {"^a": %s}`, `"additionalProperties": %s`,
	}
}

func sampleValues() (all []string) {
	plain := []string{`null`, `"a"`, `"bb"`, `1`, `2`, `2.5`, `true`, `{}`, `[]`}
	for _, shape := range []string{`%s`, `[%s]`, `{"a": %s}`, `{"b": %s}`, `{"c": %s}`, `{"a": "a", "b": %s}`} {
		for _, value := range plain {
			all = append(all, fmt.Sprintf(shape, value))
		}
	}
	return all
}

// sketcher draws schemas, and remembers each so that any of them can be edited.
type sketcher struct {
	t   *rapid.T
	all []*sketch
}

func (s *sketcher) schema(depth int) *sketch {
	drawn := &sketch{}
	s.all = append(s.all, drawn)
	for range rapid.IntRange(0, 3).Draw(s.t, "keywords") {
		s.add(drawn, depth)
	}
	return drawn
}

// add gives a schema a keyword, in place of any of that name. A keyword that stays keeps its subschemas.
func (s *sketcher) add(to *sketch, depth int) {
	added := &keywordSketch{text: rapid.SampledFrom(keywordTexts()).Draw(s.t, "keyword")}
	wanted := strings.Count(added.text, "%s")
	if depth == 0 && wanted > 0 {
		return
	}
	name, _, _ := strings.Cut(added.text, ":")
	i := slices.IndexFunc(*to, func(k *keywordSketch) bool { return strings.HasPrefix(k.text, name) })
	if i >= 0 {
		kept := (*to)[i].children
		added.children = kept[:min(wanted, len(kept))]
		*to = slices.Delete(*to, i, i+1)
	}
	for len(added.children) < wanted {
		added.children = append(added.children, s.schema(depth-1))
	}
	*to = append(*to, added)
}

func (s *sketch) String() string {
	var keywords []string
	for _, keyword := range *s {
		text := keyword.text
		for _, child := range keyword.children {
			text = strings.Replace(text, "%s", child.String(), 1)
		}
		keywords = append(keywords, text)
	}
	return "{" + strings.Join(keywords, ", ") + "}"
}

// validValues returns the samples that a validator of draft 2020-12 lets through.
func validValues(t *testing.T, schema string) (valid []string) {
	t.Helper()
	parse := func(text string) any {
		var value any
		must(t, json.Unmarshal([]byte(text), &value))
		return value
	}
	compiler := jsonschema.NewCompiler()
	whole := `{"allOf": [` + schema + `], "components": {"schemas": {"Text": {"type": "string"}}}}`
	must(t, compiler.AddResource("urn:schema", parse(whole)))
	compiled, err := compiler.Compile("urn:schema")
	must(t, err)
	return slices.DeleteFunc(sampleValues(), func(value string) bool { return compiled.Validate(parse(value)) != nil })
}

// Verifies: REQ-CONTRACTS
func TestWhatAValidatorNewlyRefusesIsNeverCompatible(t *testing.T) {
	rapid.Check(t, func(random *rapid.T) {
		s := &sketcher{t: random}
		root := s.schema(2)
		wide := root.String()
		for range rapid.IntRange(1, 2).Draw(random, "edits") {
			s.add(rapid.SampledFrom(s.all).Draw(random, "edited"), 1)
		}
		narrow := root.String()
		if rapid.Bool().Draw(random, "reversed") {
			wide, narrow = narrow, wide
		}
		stillValid := validValues(t, narrow)
		lost := slices.DeleteFunc(validValues(t, wide), func(value string) bool {
			return slices.Contains(stillValid, value)
		})
		if len(lost) == 0 {
			return
		}
		for direction, contracts := range map[string][]report.Contract{
			"a request narrows": compare(t, requestOf("3.1.0", wide), requestOf("3.1.0", narrow)),
			"a response widens": compare(t, responseOf("3.1.0", narrow), responseOf("3.1.0", wide)),
		} {
			// A consumer is taken not to send properties that the contract did not name.
			isNewProperty := func(f report.ContractFinding) bool { return f.Code == "property-added" }
			if contracts[0].Verdict == report.Compatible && !slices.ContainsFunc(contracts[0].Findings, isNewProperty) {
				random.Fatalf("%s and passes, though %s fits only the first of\n%s\n%s", direction, lost[0], wide,
					narrow)
			}
		}
	})
}
