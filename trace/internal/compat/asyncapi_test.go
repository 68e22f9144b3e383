package compat_test

import "testing"

const eventsVersion2 = `asyncapi: 2.6.0
info: {title: Users, version: 1.0.0}
defaultContentType: application/json
channels:
  user/joined:
    description: Someone joined
    bindings: {kafka: {partitions: 3}}
    subscribe:
      message:
        oneOf:
          - $ref: "#/components/messages/Joined"
  user/invite:
    publish:
      message:
        payload: {type: object, required: [email], properties: {email: {type: string}, role: {enum: [admin]}}}
  user/audit:
    subscribe:
      message:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        payload: {type: record, name: Audit, fields: [{name: who, type: string}]}
components:
  messages:
    Joined:
      payload: {type: object, required: [id], properties: {id: {type: integer}, plan: {enum: [free]}}}
`

// Verifies: REQ-CONTRACTS
func TestAsyncAPI2(t *testing.T) {
	expectEdits(t, files{"events.yaml": eventsVersion2}, []edit{
		{"a description", "Someone joined", "A user joined", ""},
		{"a new channel", "channels:", "channels:\n  user/left: {}", "compatible channel-added user/left"},
		{"what is sent has a new field", "plan:", "at: {type: string}, plan:", "compatible property-added Joined"},
		{"publish is what the application receives", "[admin]", "[admin, guest]", "compatible enum-value-added user/invite"},
		{"subscribe is what it sends", "[free]", "[free, paid]", "maybe enum-value-added Joined"},
		{"another message is sent", "        oneOf:", "        oneOf:\n          - {name: Back}", "maybe message-added user/joined"},
		{"a channel is renamed", "user/invite:", "user/ask:", "breaking channel-removed user/invite | compatible channel-added user/ask"},
		{"the direction turns", "    publish:", "    subscribe:", "breaking operation-removed user/invite | compatible operation-added user/invite"},
		{"what is sent lacks a field", "required: [id], ", "", "breaking property-became-optional Joined"},
		{"what is received needs a field", "[email]", "[email, role]", "breaking property-became-required user/invite"},
		{"the default content type", "application/json", "text/xml", "breaking content-type-changed Joined | breaking content-type-changed user/audit | breaking content-type-changed user/invite"},
		{"a binding", "partitions: 3", "partitions: 1", "unknown not-modelled user/joined"},
		{"an Avro schema", "name: who", "name: whom", "unknown not-modelled user/audit"},
		{"the major version", "2.6.0", "3.0.0", "incomparable format-changed"},
	})
}

const eventsVersion3 = `asyncapi: 3.0.0
info: {title: Orders, version: 1.0.0}
channels:
  placed:
    address: orders.placed
    messages:
      order: {$ref: "#/components/messages/Order"}
  asks:
    address: orders.asks
    messages:
      ask: {payload: {type: string, maxLength: 5}}
  answers:
    address: null
    messages:
      answer: {payload: {schemaFormat: "application/schema+json;version=draft-07", schema: {enum: [ok]}}}
operations:
  announce:
    action: send
    channel: {$ref: "#/channels/placed"}
  serve:
    action: receive
    channel: {$ref: "#/channels/asks"}
    messages: [{$ref: "#/channels/asks/messages/ask"}]
    reply:
      address: {location: "$message.header#/replyTo"}
      channel: {$ref: "#/channels/answers"}
components:
  messages:
    Order:
      payload: {type: object, properties: {total: {type: integer}}}
`

// Verifies: REQ-CONTRACTS
func TestAsyncAPI3(t *testing.T) {
	expectEdits(t, files{"events.yaml": eventsVersion3}, []edit{
		{"the name of an operation does not travel", "  announce:", "  tell:", ""},
		{"what is received may be longer", "maxLength: 5", "maxLength: 9", "compatible constraint-changed orders.asks"},
		{"a reply goes the other way", "[ok]", "[ok, bad]", "maybe enum-value-added answers"},
		{"an address", "orders.placed", "orders.new", "breaking channel-removed orders.placed | compatible channel-added orders.new"},
		{"an action", "action: send", "action: receive", "breaking operation-removed orders.placed | compatible operation-added orders.placed"},
		{"a type", "total: {type: integer}", "total: {type: string}", "breaking type-changed Order"},
		{"where a reply goes", "replyTo", "answerTo", "unknown not-modelled answers"},
		{"a trait", "    Order:", "    Order:\n      traits: [{headers: {type: object}}]", "unknown not-modelled Order"},
		{"the format of a schema", "application/schema+json;version=draft-07", "application/vnd.apache.avro", "incomparable format-changed answers"},
	})
}
