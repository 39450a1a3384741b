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
    rent_site0  obj       1220
    rent_site0  rented_site0_shop0  -1
    rent_site0  rented_site0_shop1  -1
    rent_site0  rented_site0_shop2  -1
    rent_site0  rented_site0_shop3  -1
    rent_site0  rented_site0_shop4  -1
    rent_site0  rented_site0_shop5  -1
    rent_site0  room_site0  -80
    rent_site1  obj       1680
    rent_site1  rented_site1_shop0  -1
    rent_site1  rented_site1_shop1  -1
    rent_site1  rented_site1_shop2  -1
    rent_site1  rented_site1_shop3  -1
    rent_site1  rented_site1_shop4  -1
    rent_site1  rented_site1_shop5  -1
    rent_site1  room_site1  -195
    rent_site2  obj       1576
    rent_site2  rented_site2_shop0  -1
    rent_site2  rented_site2_shop1  -1
    rent_site2  rented_site2_shop2  -1
    rent_site2  rented_site2_shop3  -1
    rent_site2  rented_site2_shop4  -1
    rent_site2  rented_site2_shop5  -1
    rent_site2  room_site2  -169
    supply_site0_shop0  obj       467
    supply_site0_shop0  rented_site0_shop0  1
    supply_site0_shop0  room_site0  30
    supply_site0_shop0  served_shop0  1
    supply_site0_shop1  obj       181
    supply_site0_shop1  rented_site0_shop1  1
    supply_site0_shop1  room_site0  11
    supply_site0_shop1  served_shop1  1
    supply_site0_shop2  obj       249
    supply_site0_shop2  rented_site0_shop2  1
    supply_site0_shop2  room_site0  11
    supply_site0_shop2  served_shop2  1
    supply_site0_shop3  obj       278
    supply_site0_shop3  rented_site0_shop3  1
    supply_site0_shop3  room_site0  11
    supply_site0_shop3  served_shop3  1
    supply_site0_shop4  obj       493
    supply_site0_shop4  rented_site0_shop4  1
    supply_site0_shop4  room_site0  51
    supply_site0_shop4  served_shop4  1
    supply_site0_shop5  obj       151
    supply_site0_shop5  rented_site0_shop5  1
    supply_site0_shop5  room_site0  44
    supply_site0_shop5  served_shop5  1
    supply_site1_shop0  obj       336
    supply_site1_shop0  rented_site1_shop0  1
    supply_site1_shop0  room_site1  30
    supply_site1_shop0  served_shop0  1
    supply_site1_shop1  obj       227
    supply_site1_shop1  rented_site1_shop1  1
    supply_site1_shop1  room_site1  11
    supply_site1_shop1  served_shop1  1
    supply_site1_shop2  obj       46
    supply_site1_shop2  rented_site1_shop2  1
    supply_site1_shop2  room_site1  11
    supply_site1_shop2  served_shop2  1
    supply_site1_shop3  obj       56
    supply_site1_shop3  rented_site1_shop3  1
    supply_site1_shop3  room_site1  11
    supply_site1_shop3  served_shop3  1
    supply_site1_shop4  obj       681
    supply_site1_shop4  rented_site1_shop4  1
    supply_site1_shop4  room_site1  51
    supply_site1_shop4  served_shop4  1
    supply_site1_shop5  obj       931
    supply_site1_shop5  rented_site1_shop5  1
    supply_site1_shop5  room_site1  44
    supply_site1_shop5  served_shop5  1
    supply_site2_shop0  obj       247
    supply_site2_shop0  rented_site2_shop0  1
    supply_site2_shop0  room_site2  30
    supply_site2_shop0  served_shop0  1
    supply_site2_shop1  obj       162
    supply_site2_shop1  rented_site2_shop1  1
    supply_site2_shop1  room_site2  11
    supply_site2_shop1  served_shop1  1
    supply_site2_shop2  obj       112
    supply_site2_shop2  rented_site2_shop2  1
    supply_site2_shop2  room_site2  11
    supply_site2_shop2  served_shop2  1
    supply_site2_shop3  obj       132
    supply_site2_shop3  rented_site2_shop3  1
    supply_site2_shop3  room_site2  11
    supply_site2_shop3  served_shop3  1
    supply_site2_shop4  obj       288
    supply_site2_shop4  rented_site2_shop4  1
    supply_site2_shop4  room_site2  51
    supply_site2_shop4  served_shop4  1
    supply_site2_shop5  obj       561
    supply_site2_shop5  rented_site2_shop5  1
    supply_site2_shop5  room_site2  44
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
