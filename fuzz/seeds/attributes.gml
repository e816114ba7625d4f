graph [
  directed 1
  node [
    id 0
    label "1"
    latitude 1
  ]
  node [
    id 1
    label "2"
    latitude 2
  ]
  node [
    id 2
    label "3"
    latitude 3
  ]
  edge [
    source 0
    target 1
    latency_ms 0.015
    weight 0.5
  ]
  edge [
    source 1
    target 2
    weight 1.5
  ]
  edge [
    source 2
    target 1
    weight 1.5
  ]
]
