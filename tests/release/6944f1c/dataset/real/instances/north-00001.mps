NAME          milpkit
ROWS
 N  obj
 L  rented_site0_shop0
 L  rented_site0_shop1
 L  rented_site0_shop2
 L  rented_site0_shop3
 L  rented_site0_shop4
 L  rented_site0_shop5
 L  rented_site1_shop0
 L  rented_site1_shop1
 L  rented_site1_shop2
 L  rented_site1_shop3
 L  rented_site1_shop4
 L  rented_site1_shop5
 L  rented_site2_shop0
 L  rented_site2_shop1
 L  rented_site2_shop2
 L  rented_site2_shop3
 L  rented_site2_shop4
 L  rented_site2_shop5
 L  room_site0
 L  room_site1
 L  room_site2
 E  served_shop0
 E  served_shop1
 E  served_shop2
 E  served_shop3
 E  served_shop4
 E  served_shop5
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    rent_site0  obj       1808
    rent_site0  rented_site0_shop0  -1
    rent_site0  rented_site0_shop1  -1
    rent_site0  rented_site0_shop2  -1
    rent_site0  rented_site0_shop3  -1
    rent_site0  rented_site0_shop4  -1
    rent_site0  rented_site0_shop5  -1
    rent_site0  room_site0  -227
    rent_site1  obj       1680
    rent_site1  rented_site1_shop0  -1
    rent_site1  rented_site1_shop1  -1
    rent_site1  rented_site1_shop2  -1
    rent_site1  rented_site1_shop3  -1
    rent_site1  rented_site1_shop4  -1
    rent_site1  rented_site1_shop5  -1
    rent_site1  room_site1  -195
    rent_site2  obj       1552
    rent_site2  rented_site2_shop0  -1
    rent_site2  rented_site2_shop1  -1
    rent_site2  rented_site2_shop2  -1
    rent_site2  rented_site2_shop3  -1
    rent_site2  rented_site2_shop4  -1
    rent_site2  rented_site2_shop5  -1
    rent_site2  room_site2  -163
    supply_site0_shop0  obj       445
    supply_site0_shop0  rented_site0_shop0  1
    supply_site0_shop0  room_site0  48
    supply_site0_shop0  served_shop0  1
    supply_site0_shop1  obj       220
    supply_site0_shop1  rented_site0_shop1  1
    supply_site0_shop1  room_site0  19
    supply_site0_shop1  served_shop1  1
    supply_site0_shop2  obj       157
    supply_site0_shop2  rented_site0_shop2  1
    supply_site0_shop2  room_site0  29
    supply_site0_shop2  served_shop2  1
    supply_site0_shop3  obj       270
    supply_site0_shop3  rented_site0_shop3  1
    supply_site0_shop3  room_site0  16
    supply_site0_shop3  served_shop3  1
    supply_site0_shop4  obj       684
    supply_site0_shop4  rented_site0_shop4  1
    supply_site0_shop4  room_site0  56
    supply_site0_shop4  served_shop4  1
    supply_site0_shop5  obj       69
    supply_site0_shop5  rented_site0_shop5  1
    supply_site0_shop5  room_site0  14
    supply_site0_shop5  served_shop5  1
    supply_site1_shop0  obj       525
    supply_site1_shop0  rented_site1_shop0  1
    supply_site1_shop0  room_site1  48
    supply_site1_shop0  served_shop0  1
    supply_site1_shop1  obj       127
    supply_site1_shop1  rented_site1_shop1  1
    supply_site1_shop1  room_site1  19
    supply_site1_shop1  served_shop1  1
    supply_site1_shop2  obj       447
    supply_site1_shop2  rented_site1_shop2  1
    supply_site1_shop2  room_site1  29
    supply_site1_shop2  served_shop2  1
    supply_site1_shop3  obj       172
    supply_site1_shop3  rented_site1_shop3  1
    supply_site1_shop3  room_site1  16
    supply_site1_shop3  served_shop3  1
    supply_site1_shop4  obj       332
    supply_site1_shop4  rented_site1_shop4  1
    supply_site1_shop4  room_site1  56
    supply_site1_shop4  served_shop4  1
    supply_site1_shop5  obj       289
    supply_site1_shop5  rented_site1_shop5  1
    supply_site1_shop5  room_site1  14
    supply_site1_shop5  served_shop5  1
    supply_site2_shop0  obj       404
    supply_site2_shop0  rented_site2_shop0  1
    supply_site2_shop0  room_site2  48
    supply_site2_shop0  served_shop0  1
    supply_site2_shop1  obj       71
    supply_site2_shop1  rented_site2_shop1  1
    supply_site2_shop1  room_site2  19
    supply_site2_shop1  served_shop1  1
    supply_site2_shop2  obj       350
    supply_site2_shop2  rented_site2_shop2  1
    supply_site2_shop2  room_site2  29
    supply_site2_shop2  served_shop2  1
    supply_site2_shop3  obj       157
    supply_site2_shop3  rented_site2_shop3  1
    supply_site2_shop3  room_site2  16
    supply_site2_shop3  served_shop3  1
    supply_site2_shop4  obj       250
    supply_site2_shop4  rented_site2_shop4  1
    supply_site2_shop4  room_site2  56
    supply_site2_shop4  served_shop4  1
    supply_site2_shop5  obj       233
    supply_site2_shop5  rented_site2_shop5  1
    supply_site2_shop5  room_site2  14
    supply_site2_shop5  served_shop5  1
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       served_shop0  1
    RHS       served_shop1  1
    RHS       served_shop2  1
    RHS       served_shop3  1
    RHS       served_shop4  1
    RHS       served_shop5  1
BOUNDS
 BV BND       rent_site0
 BV BND       rent_site1
 BV BND       rent_site2
 BV BND       supply_site0_shop0
 BV BND       supply_site0_shop1
 BV BND       supply_site0_shop2
 BV BND       supply_site0_shop3
 BV BND       supply_site0_shop4
 BV BND       supply_site0_shop5
 BV BND       supply_site1_shop0
 BV BND       supply_site1_shop1
 BV BND       supply_site1_shop2
 BV BND       supply_site1_shop3
 BV BND       supply_site1_shop4
 BV BND       supply_site1_shop5
 BV BND       supply_site2_shop0
 BV BND       supply_site2_shop1
 BV BND       supply_site2_shop2
 BV BND       supply_site2_shop3
 BV BND       supply_site2_shop4
 BV BND       supply_site2_shop5
ENDATA
