application: Inkscape
tags: ["group:graphics"]
locale: zh-CN
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: inkscape-regatta-zh
    command: inkscape --with-gui --actions=select-by-id:boat1,boat2,boat3 ~/regatta.svg
    home: inkscape/regatta
    steps:
      - wait_for: role=page tab
    items:
      - id: inkscape-001-zh
        translates: inkscape-001
        instruction: 把三艘船排齐，让船底处在同一高度
        target: 对齐下边缘
      - id: inkscape-002-zh
        translates: inkscape-002
        instruction: 让三艘船的帆尖处于同一高度
        target: 对齐上边缘
      - id: inkscape-003-zh
        translates: inkscape-003
        instruction: 把几艘船排成一竖列，使它们的中心上下正对
        target: 垂直居中
      - id: inkscape-004-zh
        translates: inkscape-004
        instruction: 让左右相邻的船之间留出同样宽的空隙
        target: 水平分布，水平间隙均匀。
      - id: inkscape-005-zh
        translates: inkscape-005
        instruction: 把这些船的位置随意打乱
        target: 随机化两个尺寸的中心。
      - id: inkscape-006-zh
        translates: inkscape-006
        instruction: 把选中的图形稍稍挪开，使它们互不遮挡
        target: 移动对象尽可能小，以便边界不重叠
      - id: inkscape-007-zh
        translates: inkscape-007
        instruction: 把船做成镜像，让它们朝相反方向航行
        target: Flip Horizontal
      - id: inkscape-008-zh
        translates: inkscape-008
        instruction: 把船上下颠倒，就像水中的倒影
        target: Flip Vertical
      - id: inkscape-009-zh
        translates: inkscape-009
        instruction: 把它们放到本图层所有其他对象的前面
        target: Raise to Top
      - id: inkscape-010-zh
        translates: inkscape-010
        instruction: 把所选内容放到其他所有对象的后面
        target: Lower to Bottom
      - id: inkscape-011-zh
        translates: inkscape-011
        instruction: 输入新尺寸时保持比例不变
        target: 锁定宽高
      - id: inkscape-012-zh
        translates: inkscape-012
        instruction: 放大船的时候别让轮廓线跟着变粗
        target: 缩放描边宽度
      - id: inkscape-013-zh
        translates: inkscape-013
        instruction: 在侧边面板中去掉船内部的颜色，使其镂空
        target: 无绘制
      - id: inkscape-014-zh
        translates: inkscape-014
        instruction: 用从中心向外逐渐变淡的颜色填充这些船
        target: 辐向渐变
      - id: inkscape-015-zh
        translates: inkscape-015
        instruction: 输入品牌手册里的准确颜色代码
        target: 颜色 16 进制 RGBA
      - id: inkscape-016-zh
        translates: inkscape-016
        instruction: 让船的颜色与下方内容以正片叠底的方式叠加
        target: 正常
      - id: inkscape-017-zh
        translates: inkscape-017
        instruction: 把三艘船编在一起，方便整体移动
        target: 群组
      - id: inkscape-018-zh
        translates: inkscape-018
        instruction: 把这张海报输出到纸上
        target: 打印…
      - id: inkscape-019-zh
        translates: inkscape-019
        instruction: 在天空中画一个五角星
        target: 创建星形或多边形
      - id: inkscape-020-zh
        translates: inkscape-020
        instruction: 量一量两根桅杆相距多远
        target: 测量对象
      - id: inkscape-021-zh
        translates: inkscape-021
        instruction: 保护 Boats 图层上的所有内容，以免误改
        target: 锁定或解锁当前图层
      - id: inkscape-022-zh
        translates: inkscape-022
        instruction: 让拖动的对象自动贴到附近的参考线和角点上
        target: 打开/关闭吸附功能
      - id: inkscape-023-zh
        translates: inkscape-023
        instruction: 中止正在进行的位图描摹
        target: Stop
        absent: true
      - id: inkscape-024-zh
        translates: inkscape-024
        instruction: 把选中的符号从符号库中移除
        target: Remove from Symbols
        absent: true
  - name: inkscape-menu-zh
    command: inkscape --with-gui --actions=select-by-id:dishes ~/menu.svg
    home: inkscape/menu
    steps:
      - wait_for: role=page tab
      - press: F8
    items:
      - id: inkscape-027-zh
        translates: inkscape-027
        instruction: 让菜品列表的每一行居中
        target: 左对齐
        tags: ["ui_type:icon"]
      - id: inkscape-029-zh
        translates: inkscape-029
        instruction: 把字母之间拉得更开一些
        target: 间距
        tags: ["ui_type:text"]
      - id: inkscape-030-zh
        translates: inkscape-030
        instruction: 改用毫米来表示字号
        target: pt
        tags: ["ui_type:text"]
      - id: inkscape-031-zh
        translates: inkscape-031
        instruction: 在对象列表中把 dishes 上移一位，放到 prices 之上
        target: 按堆栈顺序向上移动所选内容
      - id: inkscape-032-zh
        translates: inkscape-032
        instruction: 丢弃对象列表中高亮的那一项
        target: 删除选中的项目
      - id: inkscape-033-zh
        translates: inkscape-033
        instruction: 输入文字要向下挪动的距离
        target: 垂直位移(相对)或者位置(绝对)
      - id: inkscape-034-zh
        translates: inkscape-034
        instruction: 清除我在变换面板里输入的数值
        target: 将当前标签页的值恢复为默认
      - id: inkscape-035-zh
        translates: inkscape-035
        instruction: 暂时隐藏整个 Words 图层
        target: 切换当前图层的可见状态
      - id: inkscape-036-zh
        translates: inkscape-036
        instruction: 把选中的文字设为半透明
        target: role=spin button[name="不透明度"]
      - id: inkscape-037-zh
        translates: inkscape-037
        instruction: 不改动作品，只把画布视图倾斜 15 度
        target: 旋转（也可使用 Ctrl+Shift+鼠标滚轮）
      - id: inkscape-038-zh
        translates: inkscape-038
        instruction: 在杯子旁边画一个圆盘子
        target: 创建圆、椭圆或圆弧
      - id: inkscape-039-zh
        translates: inkscape-039
        instruction: 加一条向外盘旋的涡线，当作热气
        target: 创建螺旋
      - id: inkscape-040-zh
        translates: inkscape-040
        instruction: 吸取杯子的黄色，用到文字上
        target: 从图像中拾取颜色
      - id: inkscape-041-zh
        translates: inkscape-041
        instruction: 往杯柄内侧的封闭空间里灌入颜色
        target: 填充封闭区域
      - id: inkscape-042-zh
        translates: inkscape-042
        instruction: 切换到能为菜单背面再加一页的工具
        target: 新建和管理文档页面
      - id: inkscape-043-zh
        translates: inkscape-043
        instruction: 把我的修改写入磁盘
        target: 保存
      - id: inkscape-044-zh
        translates: inkscape-044
        instruction: 查看这段文字背后的 SVG 源代码
        target: XML 编辑器…
      - id: inkscape-045-zh
        translates: inkscape-045
        instruction: 把所选内容从页面上拿走并留在剪贴板里
        target: 剪切
      - id: inkscape-046-zh
        translates: inkscape-046
        instruction: 把刚才的测量结果转成参考线
        target: 到参考线
        absent: true
      - id: inkscape-047-zh
        translates: inkscape-047
        instruction: 把搜索到的所有匹配项都换成新词
        target: Replace all
        absent: true
