NAME          milpkit
ROWS
 N  obj
 E  c0
 E  c1
 E  c2
 E  c3
 E  c4
 E  c5
 E  c6
 E  c7
 E  c8
 E  c9
 L  c10
 L  c11
 L  c12
 L  c13
 L  c14
 L  c15
 L  c16
 L  c17
 L  c18
 L  c19
 L  c20
 L  c21
 L  c22
 L  c23
 L  c24
 L  c25
 L  c26
 L  c27
 L  c28
 L  c29
 L  c30
 L  c31
 L  c32
 L  c33
 L  c34
 L  c35
 L  c36
 L  c37
 L  c38
 L  c39
 L  c40
 L  c41
 L  c42
 G  c43
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       1163
    x0        c10       -278
    x0        c13       -1
    x0        c14       -1
    x0        c15       -1
    x0        c16       -1
    x0        c17       -1
    x0        c18       -1
    x0        c19       -1
    x0        c20       -1
    x0        c21       -1
    x0        c22       -1
    x0        c43       278
    x1        obj       431
    x1        c11       -37
    x1        c23       -1
    x1        c24       -1
    x1        c25       -1
    x1        c26       -1
    x1        c27       -1
    x1        c28       -1
    x1        c29       -1
    x1        c30       -1
    x1        c31       -1
    x1        c32       -1
    x1        c43       37
    x2        obj       793
    x2        c12       -119
    x2        c33       -1
    x2        c34       -1
    x2        c35       -1
    x2        c36       -1
    x2        c37       -1
    x2        c38       -1
    x2        c39       -1
    x2        c40       -1
    x2        c41       -1
    x2        c42       -1
    x2        c43       119
    MARKER    'MARKER'                 'INTEND'
    x3        obj       218
    x3        c0        1
    x3        c10       34
    x3        c13       1
    x4        obj       272
    x4        c1        1
    x4        c10       27
    x4        c14       1
    x5        obj       54
    x5        c2        1
    x5        c10       22
    x5        c15       1
    x6        obj       52
    x6        c3        1
    x6        c10       14
    x6        c16       1
    x7        obj       61
    x7        c4        1
    x7        c10       16
    x7        c17       1
    x8        obj       16
    x8        c5        1
    x8        c10       7
    x8        c18       1
    x9        obj       25
    x9        c6        1
    x9        c10       8
    x9        c19       1
    x10       obj       47
    x10       c7        1
    x10       c10       6
    x10       c20       1
    x11       obj       54
    x11       c8        1
    x11       c10       11
    x11       c21       1
    x12       obj       164
    x12       c9        1
    x12       c10       32
    x12       c22       1
    x13       obj       152
    x13       c0        1
    x13       c11       34
    x13       c23       1
    x14       obj       221
    x14       c1        1
    x14       c11       27
    x14       c24       1
    x15       obj       26
    x15       c2        1
    x15       c11       22
    x15       c25       1
    x16       obj       28
    x16       c3        1
    x16       c11       14
    x16       c26       1
    x17       obj       82
    x17       c4        1
    x17       c11       16
    x17       c27       1
    x18       obj       8
    x18       c5        1
    x18       c11       7
    x18       c28       1
    x19       obj       13
    x19       c6        1
    x19       c11       8
    x19       c29       1
    x20       obj       37
    x20       c7        1
    x20       c11       6
    x20       c30       1
    x21       obj       34
    x21       c8        1
    x21       c11       11
    x21       c31       1
    x22       obj       135
    x22       c9        1
    x22       c11       32
    x22       c32       1
    x23       obj       254
    x23       c0        1
    x23       c12       34
    x23       c33       1
    x24       obj       308
    x24       c1        1
    x24       c12       27
    x24       c34       1
    x25       obj       69
    x25       c2        1
    x25       c12       22
    x25       c35       1
    x26       obj       75
    x26       c3        1
    x26       c12       14
    x26       c36       1
    x27       obj       28
    x27       c4        1
    x27       c12       16
    x27       c37       1
    x28       obj       21
    x28       c5        1
    x28       c12       7
    x28       c38       1
    x29       obj       39
    x29       c6        1
    x29       c12       8
    x29       c39       1
    x30       obj       48
    x30       c7        1
    x30       c12       6
    x30       c40       1
    x31       obj       72
    x31       c8        1
    x31       c12       11
    x31       c41       1
    x32       obj       146
    x32       c9        1
    x32       c12       32
    x32       c42       1
RHS
    RHS       c0        1
    RHS       c1        1
    RHS       c2        1
    RHS       c3        1
    RHS       c4        1
    RHS       c5        1
    RHS       c6        1
    RHS       c7        1
    RHS       c8        1
    RHS       c9        1
    RHS       c43       177
BOUNDS
 BV BND       x0
 BV BND       x1
 BV BND       x2
 UP BND       x3        1
 UP BND       x4        1
 UP BND       x5        1
 UP BND       x6        1
 UP BND       x7        1
 UP BND       x8        1
 UP BND       x9        1
 UP BND       x10       1
 UP BND       x11       1
 UP BND       x12       1
 UP BND       x13       1
 UP BND       x14       1
 UP BND       x15       1
 UP BND       x16       1
 UP BND       x17       1
 UP BND       x18       1
 UP BND       x19       1
 UP BND       x20       1
 UP BND       x21       1
 UP BND       x22       1
 UP BND       x23       1
 UP BND       x24       1
 UP BND       x25       1
 UP BND       x26       1
 UP BND       x27       1
 UP BND       x28       1
 UP BND       x29       1
 UP BND       x30       1
 UP BND       x31       1
 UP BND       x32       1
ENDATA
