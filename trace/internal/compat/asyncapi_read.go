package compat

import "slices"

// asyncAPI is a description in AsyncAPI 2 or 3.
type asyncAPI struct{ root *node }

// channel is the same in both versions.
type channel struct {
	id, address string
	node        *node
	operations  []*channelOperation
}

// channelOperation is what the application does on a channel. One without a node stands for the messages that no operation names.
type channelOperation struct {
	id string
	// flow is reads for what the application sends.
	flow     flow
	node     *node
	messages []*node
}

func (a *asyncAPI) major() string { return a.root.get("asyncapi").text[:1] }

func (a *asyncAPI) channels() (all []*channel) {
	for id, entry := range paired(nil, a.root.get("channels").resolved().members()) {
		c := &channel{id: id, address: id, node: entry.now}
		if a.major() == "2" {
			c.readVersion2()
		} else {
			c.readVersion3(a.root.get("operations").resolved())
		}
		all = append(all, c)
	}
	return all
}

// readVersion2 follows the specification, where "subscribe" is what others may do, so the application sends.
func (c *channel) readVersion2() {
	for _, o := range []channelOperation{{id: "publish", flow: writes}, {id: "subscribe", flow: reads}} {
		if o.node = c.node.resolved().get(o.id); o.node == nil {
			continue
		}
		message := o.node.resolved().get("message")
		if o.messages = message.resolved().get("oneOf").list(); o.messages == nil && message != nil {
			o.messages = []*node{message}
		}
		c.operations = append(c.operations, &o)
	}
}

func (c *channel) readVersion3(operations *node) {
	own := c.node.resolved()
	if own.get("address").is(stringNode) {
		c.address = own.get("address").text
	}
	carried := own.get("messages").resolved().children()
	unnamed := slices.Clone(carried)
	add := func(id string, f flow, n *node) {
		if n.resolved().get("channel").resolved() != own {
			return
		}
		o := &channelOperation{id, f, n, n.resolved().get("messages").list()}
		if n.resolved().get("messages") == nil {
			o.messages = carried
		}
		c.operations = append(c.operations, o)
		unnamed = slices.DeleteFunc(unnamed, func(m *node) bool {
			return slices.ContainsFunc(o.messages, func(named *node) bool { return named.resolved() == m.resolved() })
		})
	}
	for id, entry := range paired(nil, operations.members()) {
		f := reads
		if entry.now.resolved().get("action").value() == "receive" {
			f = writes
		}
		add(id, f, entry.now)
		add(id+" reply", f.reversed(), entry.now.resolved().get("reply"))
	}
	c.operations = append(c.operations, &channelOperation{flow: bothWays, messages: unnamed})
}
