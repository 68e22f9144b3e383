package web

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// parameters holds those that a route takes, by name.
type parameters map[string]parameter

// parameter stores the values that were sent for it, of which there may be none.
type parameter func(values []string) error

// read refuses whatever it does not understand, since a slip could otherwise turn a gate off.
func (taken parameters) read(rawQuery string) error {
	sent, err := url.ParseQuery(rawQuery)
	if err != nil {
		return fmt.Errorf("cannot read the parameters: %w; percent-encode their values", err)
	}
	names := slices.Sorted(maps.Keys(taken))
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		if taken[name] == nil {
			return fmt.Errorf("there is no parameter %q; send any of %s", name, strings.Join(names, ", "))
		}
	}
	for _, name := range names {
		if err := taken[name](sent[name]); err != nil {
			return fmt.Errorf("the parameter %s %w", name, err)
		}
	}
	return nil
}

var errEmpty = errors.New("needs a value")

func required(p parameter) parameter {
	return func(values []string) error {
		if len(values) == 0 {
			return errors.New("is required")
		}
		return p(values)
	}
}

func texts(into *[]string) parameter {
	return func(values []string) error {
		if *into = values; slices.Contains(values, "") {
			return errEmpty
		}
		return nil
	}
}

func single(store func(value string) error) parameter {
	return func(values []string) error {
		switch len(values) {
		case 0:
			return nil
		case 1:
			return store(values[0])
		}
		return errors.New("may be sent only once")
	}
}

func text[Text ~string](into *Text) parameter {
	return single(func(value string) error {
		if *into = Text(value); value == "" {
			return errEmpty
		}
		return nil
	})
}

func number(into *int, least int) parameter {
	return single(func(value string) (err error) {
		if *into, err = strconv.Atoi(value); err != nil || *into < least {
			return fmt.Errorf("takes a whole number from %d up", least)
		}
		return nil
	})
}

// toggle is on when it is sent with no value, as a flag is.
func toggle(into *bool) parameter {
	return single(func(value string) (err error) {
		if *into = true; value == "" {
			return nil
		}
		if *into, err = strconv.ParseBool(value); err != nil {
			return errors.New("takes true, false or no value")
		}
		return nil
	})
}
