package compat

import (
	"cmp"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// protoFeatures is how a definition or a field behaves, in the words of editions. proto2 and proto3 are two more sets
// of defaults, so a file is compared alike however it says a thing.
type protoFeatures struct {
	presence, enumType, utf8, messageEncoding, jsonFormat string
	// cppString and javaUTF8 bear only on those languages.
	cppString, javaUTF8 string
}

// defaultFeatures takes "proto2", "proto3" or an edition, as in "edition 2023".
func defaultFeatures(syntax string) protoFeatures {
	f := protoFeatures{
		presence: "EXPLICIT", enumType: "OPEN", utf8: "VERIFY", messageEncoding: "LENGTH_PREFIXED", jsonFormat: "ALLOW",
		cppString: "STRING",
	}
	switch syntax {
	case "proto2":
		f.enumType, f.utf8, f.jsonFormat = "CLOSED", "NONE", "LEGACY_BEST_EFFORT"
	case "proto3":
		f.presence = "IMPLICIT"
	case "edition 2024":
		f.cppString = "VIEW"
	}
	return f
}

// take returns the features as some options override them, and deletes those options. The rest are judged as options.
func (f protoFeatures) take(options protoOptions) protoFeatures {
	spellOutFeatures(options)
	override := func(feature *string, option string) {
		*feature = cmp.Or(options[option], *feature)
		delete(options, option)
	}
	override(&f.presence, "features.field_presence")
	override(&f.enumType, "features.enum_type")
	override(&f.utf8, "features.utf8_validation")
	override(&f.messageEncoding, "features.message_encoding")
	override(&f.jsonFormat, "features.json_format")
	override(&f.cppString, "features.(pb.cpp).string_type")
	override(&f.cppString, "ctype")
	override(&f.javaUTF8, "features.(pb.java).utf8_validation")
	if options["java_string_check_utf8"] == "true" {
		f.javaUTF8 = "VERIFY"
	}
	delete(options, "java_string_check_utf8")
	return f
}

// The parser spells a value in braces as its tokens, with spaces between.
var (
	languageFeatures = lazy.Regexp(`\[ ([\w. ]+) \] (?:: )?[{<]([^{}<>]*)[}>]`)
	featureSetting   = lazy.Regexp(`(\w+) : (\w+)`)
)

// spellOutFeatures turns "features = { a: B }" into "features.a = B". What it cannot read stays.
func spellOutFeatures(options protoOptions) {
	spellOut := func(prefix, settings string) (unread string) {
		for _, setting := range featureSetting().FindAllStringSubmatch(settings, -1) {
			options[prefix+setting[1]] = setting[2]
		}
		return strings.Trim(featureSetting().ReplaceAllString(settings, ""), " ,;")
	}
	unread := ""
	for _, language := range languageFeatures().FindAllStringSubmatch(options["features"], -1) {
		unread += spellOut("features.("+strings.ReplaceAll(language[1], " ", "")+").", language[2])
	}
	unread += spellOut("features.", languageFeatures().ReplaceAllString(options["features"], ""))
	if unread == "" {
		delete(options, "features")
	}
}

// compareDefinitionFeatures judges a message or an enum.
func compareDefinitionFeatures(old, now *protoDefinition, j judge) {
	was, is := old.features, now.features
	if now.kind == "enum" && was.enumType != is.enumType {
		j.find(mayBreak, "feature-changed", now.Place,
			"%s changed from %s to %s, and so keeps unknown values otherwise",
			now.name, was.enumType, is.enumType)
	}
	if now.kind != "extension" && was.jsonFormat != is.jsonFormat {
		j.find(either(is.jsonFormat == "ALLOW", compatible, mayBreak), "feature-changed", now.Place,
			"the json_format of %s changed from %s to %s", now.name, was.jsonFormat, is.jsonFormat)
	}
}

// compareFieldFeatures judges each feature that applies to a field's type on both sides.
func compareFieldFeatures(name string, old, now *protoMember, j judge) {
	was, is := old.features, now.features
	if old.mayBeMessage() && now.mayBeMessage() && was.messageEncoding != is.messageEncoding {
		j.find(breaking, "feature-changed", now.Place, "the message_encoding of %s changed from %s to %s",
			name, was.messageEncoding, is.messageEncoding)
	}
	if old.holds("string") && now.holds("string") {
		javaVerifies := func(f protoFeatures) bool { return f.utf8 == "VERIFY" || f.javaUTF8 == "VERIFY" }
		if was.utf8 != is.utf8 {
			j.find(mayBreak, "feature-changed", now.Place, "the utf8_validation of %s changed from %s to %s",
				name, was.utf8, is.utf8)
		} else if javaVerifies(was) != javaVerifies(is) {
			j.find(mayBreak, "feature-changed", now.Place, "whether Java checks that %s is UTF-8 changed", name)
		}
	}
	isText := func(m *protoMember) bool { return len(m.types) == 1 && (m.holds("string") || m.holds("bytes")) }
	if isText(old) && isText(now) && was.cppString != is.cppString {
		j.find(mayBreak, "feature-changed", now.Place, "the type of %s in C++ changed from %s to %s",
			name, was.cppString, is.cppString)
	}
}
