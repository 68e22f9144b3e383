package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

func (a *asyncAPI) compare(later model, j judge) {
	b := later.(*asyncAPI)
	old, now := a.root, b.root
	w := newWalk(j)
	w.roots = versions[*node]{old, now}
	switch version := now.get("asyncapi"); {
	case a.major() != b.major():
		w.find(report.Incomparable, "format-changed", version.Place, "the format changed from AsyncAPI %s to %s", a.major(), b.major())
		return
	case a.major() != "2" && a.major() != "3":
		w.find(unknown, "version-unknown", version.Place, "only AsyncAPI 2 and 3 are read")
		return
	}
	w.follow(old.get("channels"), now.get("channels"))
	sameAddress := func(old, now *channel) bool { return old.address == now.address }
	sameBoth := func(old, now *channel) bool { return old.id == now.id && old.address == now.address }
	for _, c := range match(a.channels(), b.channels(), sameBoth, sameAddress) {
		w.on(cmp.Or(c.now, c.old).address).channel(c.old, c.now)
	}
	// What is left is on no channel of the document.
	w.each(old.get("operations"), now.get("operations"), func(id string, old, now *node) {
		if !w.judged[old] && !w.judged[now] {
			w.same(id, old, now)
		}
	})
	w.definitions(old.get("servers"), now.get("servers"), walk.unjudged)
	w.definitions(old.get("components", "messages"), now.get("components", "messages"), walk.message)
	w.each(old.get("components"), now.get("components"), func(section string, old, now *node) {
		if section == "schemas" {
			w.definitions(old, now, func(w walk, old, now *node) { w.payload(old, now, versions[string]{}) })
		} else if section != "messages" && !isDocumentation(section) {
			w.definitions(old, now, walk.unjudged)
		}
	})
	w.rest(old, now, "asyncapi", "channels", "operations", "servers", "components", "defaultContentType")
}

func (w walk) channel(old, now *channel) {
	switch {
	case now == nil:
		w.find(breaking, "channel-removed", old.node.base(), "the channel %s was removed", old.address)
		w.settle(old.operations...)
	case old == nil:
		w.find(compatible, "channel-added", now.node.Place, "the channel %s was added", now.address)
		w.resolves(now.node)
		w.settle(now.operations...)
	default:
		if old, now, ok := w.follow(old.node, now.node); ok {
			if old.get("address").is(stringNode) != now.get("address").is(stringNode) {
				w.unmodelled(now.Place, "the address of %s became known or unknown", w.what)
			}
			w.rest(old, now, "address", "messages", "publish", "subscribe")
			w.follow(old.get("messages"), now.get("messages"))
		}
		sameFlow := func(old, now *channelOperation) bool { return old.flow == now.flow }
		sameBoth := func(old, now *channelOperation) bool { return old.id == now.id && old.flow == now.flow }
		for _, o := range match(old.operations, now.operations, sameBoth, sameFlow) {
			w.channelOperation(o.old, o.now, now)
		}
	}
}

// settle marks operations as accounted for.
func (w walk) settle(operations ...*channelOperation) {
	for _, o := range operations {
		if o.node != nil {
			w.judged[o.node] = true
		}
	}
}

func (w walk) channelOperation(old, now *channelOperation, on *channel) {
	verb := map[flow]string{reads: "sent", writes: "received", bothWays: "carried"}[cmp.Or(now, old).flow]
	switch {
	case now == nil && old.node != nil:
		w.find(breaking, "operation-removed", old.node.base(), "the messages of %s are no longer %s on %s", old.id, verb, w.what)
		w.settle(old)
	case old == nil && now.node != nil:
		w.find(compatible, "operation-added", now.node.Place, "the messages of %s are now %s on %s", now.id, verb, w.what)
		w.settle(now)
	case old != nil && now != nil:
		w = w.going(now.flow)
		if old, now, ok := w.follow(old.node, now.node); ok {
			w.rest(old, now, "action", "channel", "message", "messages", "operationId", "reply")
			w.list("messages", old.get("messages"), now.get("messages"))
			w.rest(old.get("channel"), now.get("channel"), "$ref")
			w.rest(choiceOf(old.get("message")), choiceOf(now.get("message")), "oneOf")
			w.same("reply", replyOffChannel(old), replyOffChannel(now))
		}
		w.messages(old.messages, now.messages, verb, on)
	}
}

func choiceOf(message *node) *node {
	return message.resolved().onlyIf(message.resolved().get("oneOf") != nil)
}

// replyOffChannel returns a reply that names no channel. One that does is an operation of that channel.
func replyOffChannel(operation *node) *node {
	reply := operation.get("reply").resolved()
	return reply.onlyIf(reply.get("channel").resolved().get("messages") == nil)
}

func (w walk) messages(old, now []*node, verb string, on *channel) {
	sameName := func(old, now *node) bool { return messageName(old) == messageName(now) }
	sameTarget := func(old, now *node) bool { return equalButForProse(old.resolved(), now.resolved()) }
	alone := func(_, _ *node) bool { return len(old) == 1 && len(now) == 1 }
	for _, m := range match(old, now, sameName, sameTarget, alone) {
		switch {
		case m.now != nil && m.old != nil:
			w.message(m.old, m.now)
		case m.old == nil:
			w.find(w.flow.verdict(compatible, mayBreak), "message-added", m.now.Place, "the message %s is now %s on %s", messageName(m.now), verb, w.what)
			w.resolves(m.now)
		case w.flow != bothWays || !on.carries(messageName(m.old)):
			w.find(breaking, "message-removed", m.old.base(), "the message %s is no longer %s on %s", messageName(m.old), verb, w.what)
		default:
			// An operation names it now.
			w.message(m.old, on.node.resolved().get("messages", m.old.key))
		}
	}
}

func (c *channel) carries(name string) bool {
	return slices.ContainsFunc(c.node.resolved().get("messages").children(), func(m *node) bool { return messageName(m) == name })
}

func messageName(message *node) string {
	message = message.resolved()
	if message.named {
		return message.key
	}
	return cmp.Or(message.get("name").value(), message.get("messageId").value(), message.key, "without a name")
}

func (w walk) message(old, now *node) {
	old, now, ok := w.follow(old, now)
	if !ok || old == nil || now == nil {
		return
	}
	if now.named && old.key == now.key {
		w = w.on(now.key)
	}
	was, is := cmp.Or(old.get("contentType"), w.roots.old.get("defaultContentType")), cmp.Or(now.get("contentType"), w.roots.now.get("defaultContentType"))
	if !equal(was, is) {
		w.find(either(was == nil || is == nil, mayBreak, breaking), "content-type-changed", placeOf(was, is), "the content type of %s changed from %s to %s", w.what, was, is)
	}
	w.at("the headers of %s", w.what).payload(old.get("headers"), now.get("headers"), versions[string]{})
	w.payload(old.get("payload"), now.get("payload"), versions[string]{schemaFormatOf(old), schemaFormatOf(now)})
	w.rest(old, now, "contentType", "headers", "payload", "schemaFormat")
}

func schemaFormatOf(message *node) string {
	format := message.get("schemaFormat").value()
	for _, trait := range message.get("traits").list() {
		format = cmp.Or(trait.resolved().get("schemaFormat").value(), format)
	}
	return format
}

// payload compares a schema, which version 3 may wrap together with its format.
func (w walk) payload(old, now *node, formats versions[string]) {
	unwrap := func(n *node, format string) (wrapper, schema *node, _ string) {
		if wrapper = n.resolved(); wrapper.get("schema") != nil && wrapper.get("schemaFormat") != nil {
			return wrapper, wrapper.get("schema"), wrapper.get("schemaFormat").value()
		}
		return nil, n, format
	}
	oldWrapper, old, was := unwrap(old, formats.old)
	nowWrapper, now, is := unwrap(now, formats.now)
	w.rest(oldWrapper, nowWrapper, "schema", "schemaFormat")
	switch {
	case old == nil && now == nil:
	case isJSONSchemaFormat(was) && isJSONSchemaFormat(is):
		w.schema(old, now)
	case was != is:
		w.find(report.Incomparable, "format-changed", placeOf(old, now), "the schema of %s changed from %s to %s", w.what, cmp.Or(was, "JSON Schema"), cmp.Or(is, "JSON Schema"))
	case !equal(old, now):
		w.unmodelled(placeOf(old, now), "the schema of %s, which is %s, changed", w.what, is)
	}
}

func isJSONSchemaFormat(format string) bool {
	return format == "" || slices.ContainsFunc([]string{"application/vnd.aai.asyncapi", "application/schema+", "application/vnd.oai.openapi"},
		func(prefix string) bool { return strings.HasPrefix(format, prefix) })
}
