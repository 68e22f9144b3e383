package compat

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// This file finds the contracts among JSON and YAML files, by what they say of themselves.

func isDocument(file string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(file)) && !isManifest(file)
}

// document is a file that looks like a contract.
type document struct {
	Contract
	root *node
	// undeclared is set for a JSON Schema that is one only by its shape.
	undeclared bool
}

func readDocuments(c *Catalog, files []string) (contracts []*Contract) {
	documents := readEach(files, c.recognise)
	links, referenced := newLinker(c, documents), map[string]bool{}
	for _, d := range documents {
		if d.Fault != nil {
			continue
		}
		d.Files = links.link(d.root)
		for _, file := range d.Files {
			referenced[file] = referenced[file] || (file != d.Path && !d.undeclared)
		}
	}
	for _, d := range documents {
		// A piece of another contract is judged there, where it is known who reads it and who writes it.
		if !d.undeclared || !referenced[d.Path] {
			contracts = append(contracts, &d.Contract)
		}
	}
	return contracts
}

// recognise returns nil for a file that is no contract. Most are told by their text, without parsing.
func (c *Catalog) recognise(file string) *document {
	d := &document{Contract: Contract{Path: file, Files: []string{file}}}
	text, err := c.read(file)
	stated, byName := statedFormat(file, text), formatByName(file)
	shaped := statesKey(file, text, "properties", "") && statesKey(file, text, "type", "object")
	if stated == "" && byName == "" && !shaped {
		return nil
	}
	if err == nil {
		d.root, err = parseDocument(file, text)
	}
	if err == nil {
		err = d.classify(byName)
	}
	if err != nil {
		d.Fault = faultIn(file, err)
		d.Format = cmp.Or(stated, byName)
	}
	if d.Format == "" {
		return nil
	}
	return d
}

func (d *document) classify(byName report.ContractFormat) error {
	root := d.root
	switch dialect := root.get("$schema").value(); {
	case isVersion(root.get("openapi")):
		d.Format, d.model = report.FormatOpenAPI, &openAPI{root}
	case isVersion(root.get("swagger")):
		d.Format, d.model = report.FormatSwagger, &opaque{root}
	case isVersion(root.get("asyncapi")):
		d.Format, d.model = report.FormatAsyncAPI, &asyncAPI{root}
	case byName == report.FormatJSONSchema, strings.Contains(dialect, "//json-schema.org/"):
		d.Format, d.model, root.named = report.FormatJSONSchema, &jsonSchema{root}, true
	case root.get("type").value() == "object" && root.get("properties").is(objectNode):
		d.Format, d.model, root.named, d.undeclared = report.FormatJSONSchema, &jsonSchema{root}, true, true
	case byName != "" && (root.get("paths") != nil || root.get("channels") != nil):
		return errors.New("it does not say which version of its format it follows")
	}
	return nil
}

func isVersion(n *node) bool { return n.value() != "" && n.text[0] >= '1' && n.text[0] <= '9' }

func versionedFormats() []report.ContractFormat {
	return []report.ContractFormat{report.FormatOpenAPI, report.FormatSwagger, report.FormatAsyncAPI}
}

// formatByName takes "openapi.yaml", "pets.openapi.json" and "order.schema.json".
func formatByName(file string) report.ContractFormat {
	stem := "." + strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	if strings.HasSuffix(stem[1:], ".schema") {
		return report.FormatJSONSchema
	}
	for _, format := range versionedFormats() {
		if strings.HasSuffix(stem, "."+string(format)) {
			return format
		}
	}
	return ""
}

// statedFormat works on text that does not parse, too.
func statedFormat(file, text string) report.ContractFormat {
	for _, format := range versionedFormats() {
		if statesKey(file, text, string(format), "1", "2", "3", "4") {
			return format
		}
	}
	if statesKey(file, text, "$schema", "http://json-schema.org/", "https://json-schema.org/") {
		return report.FormatJSONSchema
	}
	return ""
}

// statesKey reports whether a key may stand at the top of a document, with a value that starts in one of some ways.
func statesKey(file, text, key string, starts ...string) bool {
	top := strings.TrimLeft(text, " \t\n")
	braced := path.Ext(file) == ".json" || strings.HasPrefix(top, "{")
	for offset := 0; ; {
		i := strings.Index(top[offset:], key)
		if i < 0 {
			return false
		}
		before := strings.TrimRight(top[:offset+i], `"'`)
		offset += i + len(key)
		value, isKey := strings.CutPrefix(strings.TrimLeft(top[offset:], "\"' \t\n"), ":")
		value = strings.ReplaceAll(strings.TrimLeft(value[:min(len(value), 80)], "\"' \t\n"), `\/`, "/")
		if isKey && (braced || before == "" || strings.HasSuffix(before, "\n")) &&
			slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(value, start) }) {
			return true
		}
	}
}
