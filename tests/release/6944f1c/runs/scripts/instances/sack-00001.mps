NAME          milpkit
ROWS
 N  obj
 L  c0
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       -204
    x0        c0        194
    x1        obj       -159
    x1        c0        149
    x2        obj       -83
    x2        c0        73
    x3        obj       -178
    x3        c0        168
    x4        obj       -181
    x4        c0        171
    x5        obj       -101
    x5        c0        91
    x6        obj       -197
    x6        c0        187
    x7        obj       -57
    x7        c0        47
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c0        540
BOUNDS
 BV BND       x0
 BV BND       x1
 BV BND       x2
 BV BND       x3
 BV BND       x4
 BV BND       x5
 BV BND       x6
 BV BND       x7
ENDATA
