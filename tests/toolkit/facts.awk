# Reads `readelf --debug-dump=info --wide`, and prints a line for each fact about CUDA's types and calls.

/^ *<[0-9]+><[0-9a-f]+>:/ {
  split($1, place, /[<>]+/)
  entry = open[place[2]] = place[3]
  if (!match($0, /DW_TAG_[a-z_]+/)) next
  tag[entry] = substr($0, RSTART + 7, RLENGTH - 7)
  if (place[2] == 1) top[entry]
  if (place[2] > 1) children[open[place[2] - 1]] = children[open[place[2] - 1]] " " entry
}

match($0, /DW_AT_[a-z_]+/) {
  attribute = substr($0, RSTART + 6, RLENGTH - 6)
  value = $0
  sub(/^[^:]*: */, "", value)
  sub(/^(\([^)]*\):? *)*/, "", value)
  if (attribute == "type") gsub(/^<0x0*|>.*/, "", value)
  of[entry, attribute] = value
}

# A type, without its typedefs.
function spelled(type,    parts, count, i, text) {
  if (type == "") return "void"
  if (tag[type] == "typedef" || tag[type] == "formal_parameter") return spelled(of[type, "type"])
  if (of[type, "name"] != "") return of[type, "name"]
  if (tag[type] == "subrange_type") return of[type, "upper_bound"]
  if (tag[type] ~ /^(structure|union|enumeration)_type/) return tag[type] " of " of[type, "byte_size"]
  count = split(children[type], parts)
  for (i = 1; i <= count; ++i) text = text ", " spelled(parts[i])
  return tag[type] "(" spelled(of[type, "type"]) text ")"
}

# Reserved members may be put to use.
function describe(path, type,    parts, count, i, name, inner) {
  print path, tag[type], of[type, "byte_size"]
  count = split(children[type], parts)
  for (i = 1; i <= count; ++i) {
    name = path "." of[parts[i], "name"]
    inner = of[parts[i], "type"]
    if (tag[parts[i]] == "enumerator") print name, of[parts[i], "const_value"]
    if (tag[parts[i]] != "member" || name ~ /\.reserved$/) continue
    print name, of[parts[i], "data_member_location"], spelled(inner)
    if (tag[inner] ~ /^(structure|union)_type/ && of[inner, "name"] == "") describe(name, inner)
  }
}

END {
  for (entry in top) {
    name = of[entry, "name"]
    if (name !~ /^(call_|cu|CU|library|dim3|u?(char|short|int|long|longlong|float|double)[1-4](_[0-9]+a)?$)/) continue
    if (tag[entry] == "typedef" || tag[entry] == "variable") print name, spelled(of[entry, "type"])
    else if (children[entry] != "") describe(name, entry)
  }
}
