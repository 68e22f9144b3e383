# The formats of other tools. There are no rules.
version: 1
types:
  customer: {id: 'CUS-\d+', files: [spec]}
  system: {id: 'SYS-\d+', files: [spec]}
  requirement: {id: 'REQ-\d+', files: [spec]}
  design: {id: 'DSN-\d+', files: [spec]}
  hazard: {id: 'HAZ-\d+', files: [spec]}
  interface: {id: 'IFC-\d+', files: [spec]}
  control: {id: 'CTL-\d+', files: [spec]}
  protocol: {id: 'TST-\d+', files: [spec]}
links:
  Parent: {from: [customer, system, requirement, design, hazard, interface, control, protocol], to: [customer, system]}
